dataSources:
  depot:
    dataSourceClassName: com.zaxxer.hikari.HikariDataSource
    driverClassName: org.h2.Driver
    jdbcUrl: jdbc:h2:mem:depot;MODE=MYSQL;DATABASE_TO_UPPER=false
    username: sa
    password: ""
rules:
  - !SHARDING
    tables:
      parcel:
        actualDataNodes: depot.parcel_${0..1}
        tableStrategy:
          standard:
            shardingColumn: kilos
            shardingAlgorithmName: by_weight
    shardingAlgorithms:
      by_weight:
        type: CLASS_BASED
        props:
          strategy: STANDARD
          algorithmClassName: app.Main$ByWeight
props:
  sql-show: true
