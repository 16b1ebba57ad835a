AWSTemplateFormatVersion: "2010-09-09"
Description: Sheetberg on Managed Service for Apache Flink. deploy/deploy makes and upgrades this stack.

Parameters:
  LandingBucket:
    Type: String
    Default: ""
    Description: An existing bucket that files land in. Empty makes a new one.
  LandingPrefix:
    Type: String
    Default: ""
    AllowedPattern: '^([^/"\\*?$]+/)*$'
    Description: The prefix in that bucket, with its last slash. Empty is the whole bucket.
  WarehouseBucket:
    Type: String
    Default: ""
    Description: An existing bucket in this region for tables, jar and configuration, under the stack's name. Empty makes a new one.
  Database:
    Type: String
    Default: sheetberg
    AllowedPattern: ^[a-z][a-z0-9_]{0,63}$
    Description: The Glue database.
  DatabaseExists:
    Type: String
    Default: "false"
    AllowedValues: ["true", "false"]
    Description: Whether it is there already, as after an earlier stack was deleted.
  OtherLandingArns:
    Type: CommaDelimitedList
    Default: ""
    Description: For each further landing area, the ARN of its bucket and that of its objects.
  KmsKeyArns:
    Type: CommaDelimitedList
    Default: ""
    Description: The KMS keys that existing buckets, secrets, queues, topics or the Glue catalog are encrypted with.
  AlertEmail:
    Type: String
    Default: ""
    Description: An address to subscribe to alerts and alarms.
  Parallelism:
    Type: Number
    Default: 1
    MinValue: 1
    MaxValue: 64
    Description: Workers, at one KPU each.
  JarKey:
    Type: String
    Default: none
    Description: Set by deploy/deploy. Until then there is no application, since its jar needs the bucket first.
  TopicArns:
    Type: CommaDelimitedList
    Default: ""
    Description: Set by deploy/deploy. The topics that the configuration names.
  QueueArns:
    Type: CommaDelimitedList
    Default: ""
    Description: Set by deploy/deploy. The queues that the configuration names.

Conditions:
  MakesLanding: !Equals [!Ref LandingBucket, ""]
  MakesWarehouse: !Equals [!Ref WarehouseBucket, ""]
  MakesDatabase: !Equals [!Ref DatabaseExists, "false"]
  HasOtherLanding: !Not [!Equals [!Join ["", !Ref OtherLandingArns], ""]]
  HasKmsKeys: !Not [!Equals [!Join ["", !Ref KmsKeyArns], ""]]
  HasTopics: !Not [!Equals [!Join ["", !Ref TopicArns], ""]]
  HasQueues: !Not [!Equals [!Join ["", !Ref QueueArns], ""]]
  HasEmail: !Not [!Equals [!Ref AlertEmail, ""]]
  HasJar: !Not [!Equals [!Ref JarKey, none]]

Resources:
  NewLanding:
    Type: AWS::S3::Bucket
    Condition: MakesLanding
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}
      NotificationConfiguration:
        EventBridgeConfiguration: {EventBridgeEnabled: true}
      LifecycleConfiguration:
        Rules:
          - {Status: Enabled, AbortIncompleteMultipartUpload: {DaysAfterInitiation: 7}}

  NewLandingPolicy:
    Type: AWS::S3::BucketPolicy
    Condition: MakesLanding
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      Bucket: !Ref NewLanding
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt NewLanding.Arn, !Sub "${NewLanding.Arn}/*"]
            Condition: {Bool: {"aws:SecureTransport": "false"}}

  NewWarehouse:
    Type: AWS::S3::Bucket
    Condition: MakesWarehouse
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}
      # Nothing under warehouse/ may expire: the tables' metadata names those objects.
      LifecycleConfiguration:
        Rules:
          - {Status: Enabled, AbortIncompleteMultipartUpload: {DaysAfterInitiation: 7}}
          - {Status: Enabled, Prefix: !Sub "${AWS::StackName}/athena/", ExpirationInDays: 30}

  NewWarehousePolicy:
    Type: AWS::S3::BucketPolicy
    Condition: MakesWarehouse
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      Bucket: !Ref NewWarehouse
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt NewWarehouse.Arn, !Sub "${NewWarehouse.Arn}/*"]
            Condition: {Bool: {"aws:SecureTransport": "false"}}

  # It takes only messages that are no S3 events.
  DeadLetters:
    Type: AWS::SQS::Queue
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      SqsManagedSseEnabled: true
      MessageRetentionPeriod: 1209600

  Queue:
    Type: AWS::SQS::Queue
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      SqsManagedSseEnabled: true
      MessageRetentionPeriod: 86400
      VisibilityTimeout: 30
      RedrivePolicy: {deadLetterTargetArn: !GetAtt DeadLetters.Arn, maxReceiveCount: 20}

  QueuePolicy:
    Type: AWS::SQS::QueuePolicy
    Properties:
      Queues: [!Ref Queue]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: events.amazonaws.com}
            Action: sqs:SendMessage
            Resource: !GetAtt Queue.Arn
            Condition: {ArnEquals: {"aws:SourceArn": !GetAtt Arrivals.Arn}}
          - Effect: Allow
            Principal: {Service: s3.amazonaws.com}
            Action: sqs:SendMessage
            Resource: !GetAtt Queue.Arn
            Condition: {StringEquals: {"aws:SourceAccount": !Ref "AWS::AccountId"}}

  # For the whole bucket: the job passes over other prefixes, however their keys are encoded.
  Arrivals:
    Type: AWS::Events::Rule
    Properties:
      EventPattern:
        source: [aws.s3]
        detail-type: [Object Created]
        detail:
          bucket:
            name: [!If [MakesLanding, !Ref NewLanding, !Ref LandingBucket]]
      Targets:
        - {Id: queue, Arn: !GetAtt Queue.Arn}

  # Alerts hold no cell values, and CloudWatch alarms cannot use SNS's own KMS key.
  Topic:
    Type: AWS::SNS::Topic

  Subscription:
    Type: AWS::SNS::Subscription
    Condition: HasEmail
    Properties: {TopicArn: !Ref Topic, Protocol: email, Endpoint: !Ref AlertEmail}

  # Deleting a database deletes its tables from the catalog.
  GlueDatabase:
    Type: AWS::Glue::Database
    Condition: MakesDatabase
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      CatalogId: !Ref AWS::AccountId
      DatabaseInput: {Name: !Ref Database}

  Role:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: kinesisanalytics.amazonaws.com}
            Action: sts:AssumeRole
            Condition: {StringEquals: {"aws:SourceAccount": !Ref "AWS::AccountId"}}
      Policies:
        - PolicyName: job
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              # On whole buckets, since without it S3 answers 403 for a key that does not exist.
              - Effect: Allow
                Action: [s3:ListBucket]
                Resource:
                  - !Sub
                    - arn:${AWS::Partition}:s3:::${Bucket}
                    - Bucket: !If [MakesLanding, !Ref NewLanding, !Ref LandingBucket]
                  - !Sub
                    - arn:${AWS::Partition}:s3:::${Bucket}
                    - Bucket: !If [MakesWarehouse, !Ref NewWarehouse, !Ref WarehouseBucket]
              - Effect: Allow
                Action: [s3:GetObject]
                Resource:
                  - !Sub
                    - arn:${AWS::Partition}:s3:::${Bucket}/${LandingPrefix}*
                    - Bucket: !If [MakesLanding, !Ref NewLanding, !Ref LandingBucket]
              - Effect: Allow
                Action: [s3:GetObject, s3:GetObjectVersion]
                Resource:
                  - !Sub
                    - arn:${AWS::Partition}:s3:::${Bucket}/${AWS::StackName}/job/*
                    - Bucket: !If [MakesWarehouse, !Ref NewWarehouse, !Ref WarehouseBucket]
              - Effect: Allow
                Action: [s3:PutObject]
                Resource:
                  - !Sub
                    - arn:${AWS::Partition}:s3:::${Bucket}/${AWS::StackName}/job/.sheetberg.yaml.last-good
                    - Bucket: !If [MakesWarehouse, !Ref NewWarehouse, !Ref WarehouseBucket]
              - Effect: Allow
                Action: [s3:GetObject, s3:PutObject, s3:DeleteObject, s3:AbortMultipartUpload]
                Resource:
                  - !Sub
                    - arn:${AWS::Partition}:s3:::${Bucket}/${AWS::StackName}/warehouse/*
                    - Bucket: !If [MakesWarehouse, !Ref NewWarehouse, !Ref WarehouseBucket]
              - !If
                - HasOtherLanding
                - {Effect: Allow, Action: ["s3:ListBucket", "s3:GetObject"], Resource: !Ref OtherLandingArns}
                - !Ref AWS::NoValue
              - !If
                - HasKmsKeys
                - {Effect: Allow, Action: ["kms:Decrypt", "kms:Encrypt", "kms:GenerateDataKey"], Resource: !Ref KmsKeyArns}
                - !Ref AWS::NoValue
              - !If
                - HasTopics
                - {Effect: Allow, Action: ["sns:Publish"], Resource: !Ref TopicArns}
                - !Ref AWS::NoValue
              - !If
                - HasQueues
                - {Effect: Allow, Action: ["sqs:ReceiveMessage", "sqs:DeleteMessage"], Resource: !Ref QueueArns}
                - !Ref AWS::NoValue
              - Effect: Allow
                Action: [glue:GetDatabase, glue:GetTable, glue:GetTables, glue:CreateTable, glue:UpdateTable]
                Resource:
                  - !Sub arn:${AWS::Partition}:glue:${AWS::Region}:${AWS::AccountId}:catalog
                  - !Sub arn:${AWS::Partition}:glue:${AWS::Region}:${AWS::AccountId}:database/${Database}
                  - !Sub arn:${AWS::Partition}:glue:${AWS::Region}:${AWS::AccountId}:table/${Database}/*
              - Effect: Allow
                Action: [sqs:ReceiveMessage, sqs:DeleteMessage]
                Resource: [!GetAtt Queue.Arn]
              - Effect: Allow
                Action: [sns:Publish]
                Resource: [!Ref Topic]
              - Effect: Allow
                Action: [secretsmanager:GetSecretValue]
                Resource:
                  - !Sub arn:${AWS::Partition}:secretsmanager:${AWS::Region}:${AWS::AccountId}:secret:${AWS::StackName}/*
              - Effect: Allow
                Action: [logs:DescribeLogGroups]
                Resource:
                  - !Sub arn:${AWS::Partition}:logs:${AWS::Region}:${AWS::AccountId}:log-group:*
              - Effect: Allow
                Action: [logs:DescribeLogStreams, logs:PutLogEvents]
                Resource:
                  - !Sub arn:${AWS::Partition}:logs:${AWS::Region}:${AWS::AccountId}:log-group:${Logs}:log-stream:*

  Logs:
    Type: AWS::Logs::LogGroup
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties: {RetentionInDays: 30}

  LogStream:
    Type: AWS::Logs::LogStream
    Properties: {LogGroupName: !Ref Logs}

  Application:
    Type: AWS::KinesisAnalyticsV2::Application
    Condition: HasJar
    Properties:
      ApplicationName: !Ref AWS::StackName
      RuntimeEnvironment: FLINK-2_2
      ServiceExecutionRole: !GetAtt Role.Arn
      # No RunConfiguration: the application is stopped whenever it is updated, and deploy/deploy says how it starts.
      ApplicationConfiguration:
        ApplicationCodeConfiguration:
          CodeContentType: ZIPFILE
          CodeContent:
            S3ContentLocation:
              BucketARN: !If [MakesWarehouse, !GetAtt NewWarehouse.Arn, !Sub "arn:${AWS::Partition}:s3:::${WarehouseBucket}"]
              FileKey: !Ref JarKey
        ApplicationSnapshotConfiguration: {SnapshotsEnabled: true}
        ApplicationSystemRollbackConfiguration: {RollbackEnabled: true}
        EnvironmentProperties:
          PropertyGroups:
            - PropertyGroupId: sheetberg
              PropertyMap:
                config: !Sub
                  - s3://${Bucket}/${AWS::StackName}/job/sheetberg.yaml
                  - Bucket: !If [MakesWarehouse, !Ref NewWarehouse, !Ref WarehouseBucket]
        FlinkApplicationConfiguration:
          # At INFO, Iceberg logs each time that it loads a table.
          MonitoringConfiguration: {ConfigurationType: CUSTOM, LogLevel: WARN, MetricsLevel: APPLICATION}
          # Autoscaling would stay doubled for six hours after a backfill.
          ParallelismConfiguration:
            ConfigurationType: CUSTOM
            Parallelism: !Ref Parallelism
            ParallelismPerKPU: 1
            AutoScalingEnabled: false

  ApplicationLogs:
    Type: AWS::KinesisAnalyticsV2::ApplicationCloudWatchLoggingOption
    Condition: HasJar
    Properties:
      ApplicationName: !Ref Application
      CloudWatchLoggingOption:
        LogStreamARN: !Sub arn:${AWS::Partition}:logs:${AWS::Region}:${AWS::AccountId}:log-group:${Logs}:log-stream:${LogStream}

  RestartsAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasJar
    Properties:
      AlarmDescription: The job keeps restarting. Its log names the cause, such as a missing permission.
      # numRestarts only ever grows while a job runs, and may be missing while it is zero.
      Metrics:
        - Id: restarts
          ReturnData: false
          MetricStat:
            Metric:
              Namespace: AWS/KinesisAnalytics
              MetricName: numRestarts
              Dimensions: [{Name: Application, Value: !Ref Application}]
            Period: 300
            Stat: Maximum
        - {Id: growth, Expression: DIFF(restarts)}
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      EvaluationPeriods: 3
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Topic]

  DownAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasJar
    Properties:
      AlarmDescription: The job is not running.
      # A running job always has this gauge, so only its absence can breach.
      Namespace: AWS/KinesisAnalytics
      MetricName: filesWaiting
      Dimensions: [{Name: Application, Value: !Ref Application}]
      Statistic: SampleCount
      Period: 300
      ComparisonOperator: LessThanThreshold
      Threshold: 1
      EvaluationPeriods: 3
      TreatMissingData: breaching
      AlarmActions: [!Ref Topic]

  WaitingAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasJar
    Properties:
      AlarmDescription: A file has waited for over half an hour. In a large backfill, that is expected.
      Namespace: AWS/KinesisAnalytics
      MetricName: oldestWaitingSeconds
      Dimensions: [{Name: Application, Value: !Ref Application}]
      Statistic: Maximum
      Period: 300
      ComparisonOperator: GreaterThanThreshold
      Threshold: 1800
      EvaluationPeriods: 1
      AlarmActions: [!Ref Topic]

  DeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Something sends the job's queue messages that are no S3 events.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt DeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      EvaluationPeriods: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Topic]

  WorkGroup:
    Type: AWS::Athena::WorkGroup
    Properties:
      Name: !Ref AWS::StackName
      RecursiveDeleteOption: true
      WorkGroupConfiguration:
        EnforceWorkGroupConfiguration: true
        EngineVersion: {SelectedEngineVersion: Athena engine version 3}
        ResultConfiguration:
          EncryptionConfiguration: {EncryptionOption: SSE_S3}
          OutputLocation: !Sub
            - s3://${Bucket}/${AWS::StackName}/athena/
            - Bucket: !If [MakesWarehouse, !Ref NewWarehouse, !Ref WarehouseBucket]

  AttentionQuery:
    Type: AWS::Athena::NamedQuery
    Properties:
      Name: Held and failed files
      WorkGroup: !Ref WorkGroup
      Database: !Ref Database
      QueryString: |
        select source_file, status, reason, loaded_at
        from ingest_files
        where status in ('held', 'failed')
        order by source_file

  RowsQuery:
    Type: AWS::Athena::NamedQuery
    Properties:
      Name: Rows by table and period
      WorkGroup: !Ref WorkGroup
      Database: !Ref Database
      QueryString: |
        select table_name, source_period, count(distinct source_file) as files,
          sum(rows_valid) as rows_valid, sum(rows_invalid) as rows_invalid, sum(rows_skipped) as rows_skipped
        from ingest_sheets
        where table_name is not null
        group by 1, 2
        order by 1, 2

  TotalsQuery:
    Type: AWS::Athena::NamedQuery
    Properties:
      Name: Sheets whose own totals disagree
      WorkGroup: !Ref WorkGroup
      Database: !Ref Database
      QueryString: |
        select source_file, source_sheet, table_name, totals_check, rows_invalid
        from ingest_sheets
        where totals_check in ('mismatch', 'incomplete')
        order by 1, 2

  AmountsQuery:
    Type: AWS::Athena::NamedQuery
    Properties:
      Name: Amounts loaded and kept out
      WorkGroup: !Ref WorkGroup
      Database: !Ref Database
      QueryString: |
        select table_name, source_period, s.column_name,
          sum(s.loaded) as loaded, coalesce(sum(s.kept_out), 0) as kept_out
        from ingest_sheets
        cross join unnest(transform(statistics, c -> c.column_name), transform(statistics, c -> c."sum"),
          transform(statistics, c -> c.invalid_sum)) as s (column_name, loaded, kept_out)
        where s.loaded is not null
        group by 1, 2, 3
        order by 1, 2, 3

  DriftQuery:
    Type: AWS::Athena::NamedQuery
    Properties:
      Name: Column changes of the last 30 days
      WorkGroup: !Ref WorkGroup
      Database: !Ref Database
      QueryString: |
        select occurred_at, table_name, column_name, kind, source_file
        from ingest_events
        where (kind like 'column%' or kind = 'type_conflict') and occurred_at > current_date - interval '30' day
        order by occurred_at desc

Outputs:
  Locations:
    Description: The lines that deploy/deploy adds to the configuration.
    Value: !Sub
      - |
        landing: {location: "s3://${Landing}/${LandingPrefix}", queue: "${Queue}"}
        warehouse: s3://${Warehouse}/${AWS::StackName}/warehouse
        database: ${Database}
        alerts: {topic: "${Topic}"}
      - Landing: !If [MakesLanding, !Ref NewLanding, !Ref LandingBucket]
        Warehouse: !If [MakesWarehouse, !Ref NewWarehouse, !Ref WarehouseBucket]
  Bucket:
    Description: It holds the warehouse, the jar and the configuration.
    Value: !If [MakesWarehouse, !Ref NewWarehouse, !Ref WarehouseBucket]
  Role:
    Description: What a partner's bucket policy has to let in.
    Value: !GetAtt Role.Arn
  Logs:
    Description: The job's log group.
    Value: !Ref Logs
