AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: roundkeeper, a referee for team games played by post

# `roundkeeper serve` reads this file too: its table, queues, schedules, environment and routing come from here.

Parameters:
  OperatorTokenSha256:
    Type: String
    Description: SHA-256 of the operator's token, in hex. `make deploy` makes the token and fills this in.
    AllowedPattern: "[0-9a-fA-F]{64}"
    NoEcho: true
  AlarmEmail:
    Type: String
    Description: Where alarms are sent. Without it they show only in the CloudWatch console.
    Default: ""
    AllowedPattern: "|[^@ ]+@[^@ ]+"
  DomainName:
    Type: String
    Description: A domain of your own, such as games.example.org. Needs CertificateArn.
    Default: ""
    AllowedPattern: "[a-z0-9.-]*"
  CertificateArn:
    Type: String
    Description: An ACM certificate for DomainName. CloudFront takes certificates only from us-east-1.
    Default: ""
    AllowedPattern: "|arn:aws:acm:us-east-1:[0-9]{12}:certificate/.+"
  SiteName:
    Type: String
    Description: The site's name in titles, headers and feeds, of at most 60 characters. Percent-encode what is not ASCII.
    Default: ""
    AllowedPattern: ".{0,720}"
  TelegramToken:
    Type: String
    Description: The token of a Telegram bot, which switches the personal bot on there. See docs/bot.md.
    Default: ""
    AllowedPattern: "[A-Za-z0-9:_-]*"
    NoEcho: true
  VkToken:
    Type: String
    Description: The access key of a VK community, which switches the personal bot on there.
    Default: ""
    AllowedPattern: "[A-Za-z0-9._-]*"
    NoEcho: true
  PracticeMatches:
    Type: Number
    Description: How many practice matches may start in a day. 0 switches practice off.
    Default: 200
    MinValue: 0
  RequestsPerSecond:
    Type: Number
    Description: The steady rate above which the API answers 429. It bounds the bill.
    Default: 25
    MinValue: 1
  WorkerConcurrency:
    Type: Number
    Description: How many referees, and how many couriers, may run at once. 2 fits a new account's quota of 10.
    Default: 2
    MinValue: 2
    MaxValue: 1000
  LogRetentionDays:
    Type: Number
    Description: For how many days the functions' logs are kept.
    Default: 30
    AllowedValues: [1, 3, 7, 14, 30, 60, 90, 180, 365]
  PermissionsBoundaryArn:
    Type: String
    Description: A boundary for the stack's roles. The deployment role of infra/deployer.yaml demands its own.
    Default: ""

Rules:
  DomainNeedsCertificate:
    RuleCondition: !Not [!Equals [!Ref DomainName, ""]]
    Assertions:
      - Assert: !Not [!Equals [!Ref CertificateArn, ""]]
        AssertDescription: DomainName needs CertificateArn.

Conditions:
  HasAlarmEmail: !Not [!Equals [!Ref AlarmEmail, ""]]
  HasDomain: !Not [!Equals [!Ref DomainName, ""]]
  HasBot: !Or [!Not [!Equals [!Ref TelegramToken, ""]], !Not [!Equals [!Ref VkToken, ""]]]
  HasBoundary: !Not [!Equals [!Ref PermissionsBoundaryArn, ""]]

Globals:
  Function:
    CodeUri: functions/
    Runtime: python3.13
    # The architecture on which the tests run the built bundle. infra/bundle.py names it too.
    Architectures: [x86_64]
    Environment:
      Variables:
        TABLE_NAME: !Ref Table
        # The `service` dimension of the metrics, so that one stack's sweep cannot quiet another's alarm.
        POWERTOOLS_SERVICE_NAME: !Ref AWS::StackName
        # Else a cold start reads every package's metadata once more.
        PYDANTIC_DISABLE_PLUGINS: __all__

Resources:
  # ---- Data. It outlives the stack, unless the stack's very first creation fails.

  Table:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
        - {AttributeName: shard, AttributeType: "N"}
        - {AttributeName: due, AttributeType: "N"}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      GlobalSecondaryIndexes:
        - IndexName: due
          KeySchema:
            - {AttributeName: shard, KeyType: HASH}
            - {AttributeName: due, KeyType: RANGE}
          Projection: {ProjectionType: KEYS_ONLY}
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}

  # Not versioned: an erased match must be gone, and every page can be rebuilt from the table.
  SiteBucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      PublicAccessBlockConfiguration:
        BlockPublicAcls: true
        BlockPublicPolicy: true
        IgnorePublicAcls: true
        RestrictPublicBuckets: true

  SiteBucketPolicy:
    Type: AWS::S3::BucketPolicy
    Properties:
      Bucket: !Ref SiteBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: cloudfront.amazonaws.com}
            Action: s3:GetObject
            Resource: !Sub ${SiteBucket.Arn}/m/*
            Condition:
              StringEquals:
                AWS:SourceArn: !Sub arn:${AWS::Partition}:cloudfront::${AWS::AccountId}:distribution/${Distribution}
          - Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt SiteBucket.Arn, !Sub "${SiteBucket.Arn}/*"]
            Condition:
              Bool: {aws:SecureTransport: "false"}

  # ---- Hints. Visibility is six times the worker's timeout, as Lambda advises.

  RefereeQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 360
      RedrivePolicy: {deadLetterTargetArn: !GetAtt RefereeDeadLetters.Arn, maxReceiveCount: 5}

  RefereeDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600

  CourierQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 240
      RedrivePolicy: {deadLetterTargetArn: !GetAtt CourierDeadLetters.Arn, maxReceiveCount: 5}

  CourierDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600

  # ---- Functions. None reserves concurrency, which would fail in an account with a quota of 10.

  ApiFunction:
    Type: AWS::Serverless::Function
    Metadata: &bundle
      BuildMethod: makefile
      ContextPath: infra
      ProjectRootDirectory: infra
      WorkingDirectory: .
    Properties:
      Handler: api.handler
      Role: !GetAtt ApiRole.Arn
      # Memory buys CPU, and so a shorter cold start.
      MemorySize: 1024
      Timeout: 28
      LoggingConfig: {LogGroup: !Ref ApiLogs}
      Environment:
        Variables:
          SITE_BUCKET: !Ref SiteBucket
          REFEREE_QUEUE_URL: !Ref RefereeQueue
          COURIER_QUEUE_URL: !Ref CourierQueue
          SITE_URL: !If [HasDomain, !Sub "https://${DomainName}", !Sub "https://${Distribution.DomainName}"]
          OPERATOR_TOKEN_SHA256: !Ref OperatorTokenSha256
          PRACTICE_MATCHES: !Ref PracticeMatches
          SITE_NAME: !Ref SiteName
          ROUNDKEEPER_TELEGRAM_TOKEN: !Ref TelegramToken
          ROUNDKEEPER_VK_TOKEN: !Ref VkToken

  ClockFunction:
    Type: AWS::Serverless::Function
    Metadata: *bundle
    Properties:
      Handler: clock.handler
      Role: !GetAtt ClockRole.Arn
      MemorySize: 256
      Timeout: 50
      LoggingConfig: {LogGroup: !Ref ClockLogs}
      Environment:
        Variables:
          REFEREE_QUEUE_URL: !Ref RefereeQueue
          COURIER_QUEUE_URL: !Ref CourierQueue
      Events:
        Evening:
          Type: ScheduleV2
          Properties:
            ScheduleExpression: cron(0 22 * * ? *)
            ScheduleExpressionTimezone: Europe/Moscow
            Input: "{}"
            OmitName: true
            RoleArn: !GetAtt ScheduleRole.Arn
        # A rule, since it needs no time zone: Scheduler bills each firing, and a rule is free.
        Sweep:
          Type: Schedule
          Properties:
            Schedule: rate(1 minute)
            Input: "{}"
            # The next sweep does whatever a missed one would have done.
            RetryPolicy: {MaximumRetryAttempts: 0}

  RefereeFunction:
    Type: AWS::Serverless::Function
    Metadata: *bundle
    Properties:
      Handler: referee.handler
      Role: !GetAtt RefereeRole.Arn
      MemorySize: 512
      Timeout: 60
      LoggingConfig: {LogGroup: !Ref RefereeLogs}
      Environment:
        Variables:
          SITE_BUCKET: !Ref SiteBucket
          REFEREE_QUEUE_URL: !Ref RefereeQueue
          COURIER_QUEUE_URL: !Ref CourierQueue
          SITE_URL: !If [HasDomain, !Sub "https://${DomainName}", !Sub "https://${Distribution.DomainName}"]
          PRACTICE_MATCHES: !Ref PracticeMatches
          SITE_NAME: !Ref SiteName
          # It only wakes the bot, and so gets no token.
          HAS_BOT: !If [HasBot, "1", ""]
      Events:
        Hints:
          Type: SQS
          Properties:
            Queue: !GetAtt RefereeQueue.Arn
            BatchSize: 10
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: {MaximumConcurrency: !Ref WorkerConcurrency}

  CourierFunction:
    Type: AWS::Serverless::Function
    Metadata: *bundle
    Properties:
      Handler: courier.handler
      Role: !GetAtt CourierRole.Arn
      # At a deadline the follower reads posts, draws the board and resolves the round here.
      MemorySize: 512
      # Shorter than the courier's lease on a channel or a forum, so that a lease runs out only when its holder is dead.
      Timeout: 40
      LoggingConfig: {LogGroup: !Ref CourierLogs}
      Environment:
        Variables:
          REFEREE_QUEUE_URL: !Ref RefereeQueue
          COURIER_QUEUE_URL: !Ref CourierQueue
          SITE_URL: !If [HasDomain, !Sub "https://${DomainName}", !Sub "https://${Distribution.DomainName}"]
          ROUNDKEEPER_TELEGRAM_TOKEN: !Ref TelegramToken
          ROUNDKEEPER_VK_TOKEN: !Ref VkToken
      Events:
        Hints:
          Type: SQS
          Properties:
            Queue: !GetAtt CourierQueue.Arn
            BatchSize: 10
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: {MaximumConcurrency: !Ref WorkerConcurrency}

  ApiLogs: &logs
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays
  ClockLogs: *logs
  RefereeLogs: *logs
  CourierLogs: *logs

  # ---- Roles. Written out, since those that SAM makes may read every queue and write every log of the account.

  ApiRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument: &lambda
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: "sts:AssumeRole"}
      PermissionsBoundary: &boundary !If [HasBoundary, !Ref PermissionsBoundaryArn, !Ref AWS::NoValue]
      Policies:
        - PolicyName: api
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:UpdateItem, dynamodb:DeleteItem, dynamodb:Query]
                Resource: !GetAtt Table.Arn
              - Effect: Allow
                Action: [s3:GetObject, s3:PutObject]
                Resource: !Sub ${SiteBucket.Arn}/m/*/export*
              # Without it, S3 answers 403 for a missing key, not 404.
              - Effect: Allow
                Action: s3:ListBucket
                Resource: !GetAtt SiteBucket.Arn
              - Effect: Allow
                Action: sqs:SendMessage
                Resource: [!GetAtt RefereeQueue.Arn, !GetAtt CourierQueue.Arn]
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt ApiLogs.Arn

  ClockRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument: *lambda
      PermissionsBoundary: *boundary
      Policies:
        - PolicyName: clock
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: dynamodb:Query
                Resource: !Sub ${Table.Arn}/index/due
              - Effect: Allow
                Action: sqs:SendMessage
                Resource: [!GetAtt RefereeQueue.Arn, !GetAtt CourierQueue.Arn]
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt ClockLogs.Arn

  RefereeRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument: *lambda
      PermissionsBoundary: *boundary
      Policies:
        - PolicyName: referee
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:UpdateItem, dynamodb:DeleteItem, dynamodb:Query]
                Resource: !GetAtt Table.Arn
              - Effect: Allow
                Action: [s3:GetObject, s3:PutObject, s3:DeleteObject]
                Resource: !Sub ${SiteBucket.Arn}/m/*
              - Effect: Allow
                Action: s3:ListBucket
                Resource: !GetAtt SiteBucket.Arn
              - Effect: Allow
                Action: sqs:SendMessage
                Resource: [!GetAtt RefereeQueue.Arn, !GetAtt CourierQueue.Arn]
              - Effect: Allow
                Action: [sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes]
                Resource: !GetAtt RefereeQueue.Arn
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt RefereeLogs.Arn

  CourierRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument: *lambda
      PermissionsBoundary: *boundary
      Policies:
        - PolicyName: courier
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:UpdateItem, dynamodb:DeleteItem, dynamodb:Query]
                Resource: !GetAtt Table.Arn
              - Effect: Allow
                Action: [sqs:SendMessage, sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes]
                Resource: !GetAtt CourierQueue.Arn
              # The follower changes matches, which the referee then publishes.
              - Effect: Allow
                Action: sqs:SendMessage
                Resource: !GetAtt RefereeQueue.Arn
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt CourierLogs.Arn

  ScheduleRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: scheduler.amazonaws.com}
            Action: sts:AssumeRole
            Condition:
              StringEquals: {aws:SourceAccount: !Ref AWS::AccountId}
      PermissionsBoundary: *boundary
      Policies:
        - PolicyName: schedule
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - {Effect: Allow, Action: "lambda:InvokeFunction", Resource: !GetAtt ClockFunction.Arn}

  # ---- The HTTP API, in plain resources: SAM's own would name the function inside the API, and the function
  # needs the address of the distribution whose origin the API is.

  HttpApi:
    Type: AWS::ApiGatewayV2::Api
    Properties:
      Name: !Ref AWS::StackName
      ProtocolType: HTTP

  ApiIntegration:
    Type: AWS::ApiGatewayV2::Integration
    Properties:
      ApiId: !Ref HttpApi
      IntegrationType: AWS_PROXY
      IntegrationUri: !GetAtt ApiFunction.Arn
      PayloadFormatVersion: "2.0"

  ApiPermission:
    Type: AWS::Lambda::Permission
    Properties:
      Action: lambda:InvokeFunction
      FunctionName: !Ref ApiFunction
      Principal: apigateway.amazonaws.com
      SourceArn: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${HttpApi}/*

  DefaultRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId: !Ref HttpApi
      RouteKey: $default
      Target: !Sub integrations/${ApiIntegration}

  # Practice has routes of its own so that it is throttled apart from real matches.
  PracticeStartRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId: !Ref HttpApi
      RouteKey: POST /practice
      Target: !Sub integrations/${ApiIntegration}

  PracticePlayRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId: !Ref HttpApi
      RouteKey: ANY /practice/{proxy+}
      Target: !Sub integrations/${ApiIntegration}

  # No access log, here or on the distribution: private links carry their token in the path.
  ApiStage:
    Type: AWS::ApiGatewayV2::Stage
    DependsOn: [DefaultRoute, PracticeStartRoute, PracticePlayRoute]
    Properties:
      ApiId: !Ref HttpApi
      StageName: $default
      AutoDeploy: true
      DefaultRouteSettings: {ThrottlingRateLimit: !Ref RequestsPerSecond, ThrottlingBurstLimit: 200}
      RouteSettings:
        POST /practice: {ThrottlingRateLimit: 1, ThrottlingBurstLimit: 3}
        ANY /practice/{proxy+}: {ThrottlingRateLimit: 5, ThrottlingBurstLimit: 10}

  # ---- CloudFront. Its names are shared by all regions of an account, so they carry the stack and the region.

  Distribution:
    Type: AWS::CloudFront::Distribution
    Metadata:
      # The linter tries CertificateArn's empty default as an ARN, which the rule DomainNeedsCertificate rules out.
      cfn-lint: {config: {ignore_checks: [W1030]}}
    Properties:
      DistributionConfig:
        Enabled: true
        Comment: !Ref AWS::StackName
        HttpVersion: http2
        PriceClass: PriceClass_100
        Aliases: !If [HasDomain, [!Ref DomainName], !Ref AWS::NoValue]
        ViewerCertificate: !If
          - HasDomain
          - {AcmCertificateArn: !Ref CertificateArn, SslSupportMethod: sni-only, MinimumProtocolVersion: TLSv1.2_2021}
          - {CloudFrontDefaultCertificate: true}
        Origins:
          - Id: api
            DomainName: !Sub ${HttpApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}
            CustomOriginConfig: {OriginProtocolPolicy: https-only, OriginSSLProtocols: [TLSv1.2]}
          - Id: bucket
            DomainName: !GetAtt SiteBucket.RegionalDomainName
            OriginAccessControlId: !GetAtt SiteAccess.Id
            S3OriginConfig: {OriginAccessIdentity: ""}
        # For a missing page S3 has only XML, and a 403 at that. The api answers with a 404 that people can read.
        OriginGroups:
          Quantity: 1
          Items:
            - Id: site
              FailoverCriteria:
                StatusCodes: {Quantity: 2, Items: [403, 404]}
              Members:
                Quantity: 2
                Items: [{OriginId: bucket}, {OriginId: api}]
        DefaultCacheBehavior:
          TargetOriginId: api
          ViewerProtocolPolicy: redirect-to-https
          AllowedMethods: [GET, HEAD, OPTIONS, PUT, PATCH, POST, DELETE]
          # CachingDisabled and AllViewerExceptHostHeader: only with both does Authorization reach the API.
          CachePolicyId: 4135ea2d-6df8-44a3-9df3-4b5a84be39ad
          OriginRequestPolicyId: b689b0a8-53d0-40ab-baf2-68738e2966ac
        CacheBehaviors:
          - PathPattern: /m/*
            TargetOriginId: site
            ViewerProtocolPolicy: redirect-to-https
            AllowedMethods: [GET, HEAD]
            Compress: true
            CachePolicyId: !Ref SiteCache
            ResponseHeadersPolicyId: !Ref SiteHeaders
            FunctionAssociations:
              - {EventType: viewer-request, FunctionARN: !GetAtt SiteIndex.FunctionARN}
          - PathPattern: /static/*
            TargetOriginId: api
            ViewerProtocolPolicy: redirect-to-https
            AllowedMethods: [GET, HEAD]
            Compress: true
            CachePolicyId: !Ref StaticCache
        # CloudFront would repeat an error for 10 seconds, though the page may be there a moment later.
        CustomErrorResponses:
          - {ErrorCode: 404, ErrorCachingMinTTL: 0}
          - {ErrorCode: 500, ErrorCachingMinTTL: 0}
          - {ErrorCode: 502, ErrorCachingMinTTL: 0}
          - {ErrorCode: 503, ErrorCachingMinTTL: 0}
          - {ErrorCode: 504, ErrorCachingMinTTL: 0}

  SiteAccess:
    Type: AWS::CloudFront::OriginAccessControl
    Properties:
      OriginAccessControlConfig:
        Name: !Sub ${AWS::StackName}-${AWS::Region}
        OriginAccessControlOriginType: s3
        SigningBehavior: always
        SigningProtocol: sigv4

  # roundkeeper/local/edge.py does the same in Python, and a test runs both.
  SiteIndex:
    Type: AWS::CloudFront::Function
    Properties:
      Name: !Sub ${AWS::StackName}-${AWS::Region}
      AutoPublish: true
      FunctionConfig: {Comment: Leads from a match's folder to its index.html, Runtime: cloudfront-js-2.0}
      FunctionCode: |
        function handler(event) {
          var request = event.request;
          if (/^\/m\/[A-Za-z0-9_-]+$/.test(request.uri)) {
            return {statusCode: 302, statusDescription: 'Found', headers: {location: {value: request.uri + '/'}}};
          }
          if (request.uri.endsWith('/')) {
            request.uri += 'index.html';
          }
          return request;
        }

  SiteCache:
    Type: AWS::CloudFront::CachePolicy
    Properties:
      CachePolicyConfig:
        Name: !Sub ${AWS::StackName}-${AWS::Region}-site
        MinTTL: 0
        DefaultTTL: 5
        MaxTTL: 60
        ParametersInCacheKeyAndForwardedToOrigin:
          EnableAcceptEncodingGzip: true
          HeadersConfig: {HeaderBehavior: none}
          CookiesConfig: {CookieBehavior: none}
          QueryStringsConfig: {QueryStringBehavior: none}

  StaticCache:
    Type: AWS::CloudFront::CachePolicy
    Properties:
      CachePolicyConfig:
        Name: !Sub ${AWS::StackName}-${AWS::Region}-static
        MinTTL: 0
        DefaultTTL: 300
        MaxTTL: 31536000
        ParametersInCacheKeyAndForwardedToOrigin:
          EnableAcceptEncodingGzip: true
          HeadersConfig: {HeaderBehavior: none}
          CookiesConfig: {CookieBehavior: none}
          QueryStringsConfig: {QueryStringBehavior: whitelist, QueryStrings: [v]}

  SiteHeaders:
    Type: AWS::CloudFront::ResponseHeadersPolicy
    Properties:
      ResponseHeadersPolicyConfig:
        Name: !Sub ${AWS::StackName}-${AWS::Region}
        SecurityHeadersConfig:
          ContentSecurityPolicy:
            Override: true
            ContentSecurityPolicy: >-
              default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self';
              form-action 'self'; base-uri 'none'; frame-ancestors 'none'
          ContentTypeOptions: {Override: true}
          ReferrerPolicy: {Override: true, ReferrerPolicy: no-referrer}
          StrictTransportSecurity: {Override: true, AccessControlMaxAgeSec: 31536000}
        # A match's version counts secret moves and team notes too.
        RemoveHeadersConfig:
          Items: [{Header: x-amz-meta-version}]

  # ---- Alarms. docs/runbook.md has a section for each.

  Alarms:
    Type: AWS::SNS::Topic

  AlarmSubscription:
    Type: AWS::SNS::Subscription
    Condition: HasAlarmEmail
    Properties:
      TopicArn: !Ref Alarms
      Protocol: email
      Endpoint: !Ref AlarmEmail

  OverdueAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Work is overdue. See "Overdue" in docs/runbook.md.
      Namespace: roundkeeper
      MetricName: Overdue
      Dimensions: &service [{Name: service, Value: !Ref AWS::StackName}]
      Statistic: Maximum
      Period: 60
      EvaluationPeriods: 3
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: &notify [!Ref Alarms]

  FailuresAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The referee fails on a match. See "Failures" in docs/runbook.md.
      Namespace: roundkeeper
      MetricName: Failures
      Dimensions: *service
      Statistic: Sum
      Period: 900
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: *notify

  SilentSweepAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: No sweep has finished for ten minutes. See "SilentSweep" in docs/runbook.md.
      Namespace: roundkeeper
      MetricName: Sweeps
      Dimensions: *service
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 2
      ComparisonOperator: LessThanThreshold
      Threshold: 1
      TreatMissingData: breaching
      AlarmActions: *notify

  RefereeDeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The referee gave up on a hint. See "DeadLetters" in docs/runbook.md.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt RefereeDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: *notify

  CourierDeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The courier gave up on a hint. See "DeadLetters" in docs/runbook.md.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt CourierDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: *notify

  ApiErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The API answers with 5xx. See "ApiErrors" in docs/runbook.md.
      Namespace: AWS/ApiGateway
      MetricName: 5xx
      Dimensions: [{Name: ApiId, Value: !Ref HttpApi}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: *notify

Outputs:
  SiteUrl:
    Description: The address of the forms, the API and the results site.
    Value: !If [HasDomain, !Sub "https://${DomainName}", !Sub "https://${Distribution.DomainName}"]
  DistributionDomain:
    Description: Where the DNS record of a custom domain must point.
    Value: !GetAtt Distribution.DomainName
  TableName:
    Value: !Ref Table
  SiteBucket:
    Value: !Ref SiteBucket
  RefereeQueueUrl:
    Value: !Ref RefereeQueue
  CourierQueueUrl:
    Value: !Ref CourierQueue
  RefereeDeadLettersUrl:
    Value: !Ref RefereeDeadLetters
  CourierDeadLettersUrl:
    Value: !Ref CourierDeadLetters
