# docker build -t sheetberg .
# docker run --rm --user "$(id -u):$(id -g)" -v "$PWD:/data" sheetberg ingest landing
FROM eclipse-temurin:17-jdk AS build
WORKDIR /source
COPY . .
RUN ./mvnw -B -q -Dquick -Dmaven.test.skip package

FROM eclipse-temurin:17-jre
COPY --from=build /source/app/target/lib /opt/sheetberg/lib
COPY testdata /opt/sheetberg/testdata
COPY sheetberg LICENSE /opt/sheetberg/
# The first run fills the start-up cache, so that no container has to.
RUN /opt/sheetberg/sheetberg --version
USER 1000
WORKDIR /data
ENTRYPOINT ["/opt/sheetberg/sheetberg"]
