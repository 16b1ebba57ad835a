"""Serves S3 and Glue from moto on loopback, with a delay before each request.

usage: slow_s3.py FOLDER MILLISECONDS
Puts the folder's files in the bucket `landing`, makes the bucket `lake`, and prints its endpoint.
"""

import sys
import time
from pathlib import Path

from moto.core import DEFAULT_ACCOUNT_ID
from moto.moto_server.werkzeug_app import DomainDispatcherApplication, create_backend_app
from moto.s3.models import s3_backends
from werkzeug.serving import make_server

folder, delay = Path(sys.argv[1]), int(sys.argv[2]) / 1000
s3 = s3_backends[DEFAULT_ACCOUNT_ID]["aws"]
for bucket in ("landing", "lake"):
    s3.create_bucket(bucket, "us-east-1")
for file in folder.rglob("*.xlsx"):
    s3.put_object("landing", file.relative_to(folder).as_posix(), file.read_bytes())

moto = DomainDispatcherApplication(create_backend_app)


def delayed(request, respond):
    time.sleep(delay)
    return moto(request, respond)


server = make_server("127.0.0.1", 0, delayed, threaded=True)
print(f"http://127.0.0.1:{server.port}", flush=True)
server.serve_forever()
