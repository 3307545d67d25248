# How programs word each fault, model-written from memory. The hosts are in the test.
# The app connects to db on port 6000, where db does not listen.
wrong_port:
  Node: "Error: connect ECONNREFUSED 172.20.0.3:6000\n    at TCPConnectWrap.afterConnect [as oncomplete] (node:net:1595:16)"
  Prisma: "Error: P1001: Can't reach database server at `db:6000`\nPlease make sure your database server is running at `db:6000`."
  old Prisma: "Error: P1001: Can't reach database server at `db`:`6000`"
  Go: "2026/01/02 10:00:00 failed to connect to `host=db user=app database=app`: dial error (dial tcp 172.20.0.3:6000: connect: connection refused)"
  psycopg: "psycopg2.OperationalError: connection to server at \"db\" (172.20.0.3), port 6000 failed: Connection refused\n\tIs the server running on that host and accepting TCP/IP connections?"
  old libpq: "could not connect to server: Connection refused\n\tIs the server running on host \"db\" (172.20.0.3) and accepting\n\tTCP/IP connections on port 6000?"
  asyncio: "ConnectionRefusedError: [Errno 111] Connect call failed ('172.20.0.3', 6000)"
  requests: "requests.exceptions.ConnectionError: HTTPConnectionPool(host='db', port=6000): Max retries exceeded with url: / (Caused by NewConnectionError('<urllib3.connection.HTTPConnection object at 0x7f>: Failed to establish a new connection: [Errno 111] Connection refused'))"
  PHP: "PHP Warning:  fsockopen(): Unable to connect to db:6000 (Connection refused) in /var/www/index.php on line 3"
  JDBC: "org.postgresql.util.PSQLException: Connection to db:6000 refused. Check that the hostname and port are correct and that the postmaster is accepting TCP/IP connections."
  Netty: "Caused by: io.netty.channel.AbstractChannel$AnnotatedConnectException: Connection refused: db/172.20.0.3:6000"
  nginx: '2026/01/02 10:00:00 [error] 29#29: *1 connect() failed (111: Connection refused) while connecting to upstream, client: 172.20.0.1, server: localhost, request: "GET / HTTP/1.1", upstream: "http://172.20.0.3:6000/", host: "localhost:8080"'
  pg_isready: "db:6000 - no response"
  MySQL: "ERROR 2003 (HY000): Can't connect to MySQL server on 'db:6000' (111)"
  Redis: "Could not connect to Redis at db:6000: Connection refused"
  Ruby: "Errno::ECONNREFUSED: Failed to open TCP connection to db:6000 (Connection refused - connect(2) for \"db\" port 6000)"
  Elixir: "[error] Postgrex.Protocol (#PID<0.1.0>) failed to connect: ** (DBConnection.ConnectionError) tcp connect (db:6000): connection refused - :econnrefused"
  Npgsql: "Npgsql.NpgsqlException (0x80004005): Failed to connect to 172.20.0.3:6000"
  curl: "curl: (7) Failed to connect to db port 6000 after 1 ms: Couldn't connect to server"
  wait-for-it: "wait-for-it.sh: timeout occurred after waiting 15 seconds for db:6000"
# The app connects to store, and the service is named db.
unknown_host:
  Node: "Error: getaddrinfo EAI_AGAIN store"
  Go: 'level=fatal msg="dial tcp: lookup store on 127.0.0.11:53: no such host"'
  psycopg: 'django.db.utils.OperationalError: could not translate host name "store" to address: Name or service not known'
  psycopg 3: "psycopg.OperationalError: failed to resolve host 'store': [Errno -2] Name or service not known"
  requests: "urllib3.exceptions.NameResolutionError: <urllib3.connection.HTTPConnection object at 0x7f>: Failed to resolve 'store' ([Errno -3] Try again)"
  PyMySQL: "pymysql.err.OperationalError: (2003, \"Can't connect to MySQL server on 'store' ([Errno -2] Name or service not known)\")"
  PHP: "PDOException: SQLSTATE[HY000] [2002] php_network_getaddresses: getaddrinfo for store failed: Name does not resolve in /app/db.php:3"
  Java: "Caused by: java.net.UnknownHostException: store\n\tat java.base/sun.nio.ch.NioSocketImpl.connect(NioSocketImpl.java:567)"
  nginx: 'nginx: [emerg] host not found in upstream "store:5432" in /etc/nginx/nginx.conf:12'
  MySQL: "ERROR 2005 (HY000): Unknown MySQL server host 'store' (-2)"
  MariaDB: "ERROR 2005 (HY000): Unknown server host 'store' (-3)"
  Redis: "Could not connect to Redis at store:6379: Try again"
  Elixir: "** (DBConnection.ConnectionError) tcp connect (store:5432): non-existing domain - :nxdomain"
  Rails: "ActiveRecord::DatabaseConnectionError: There is an issue connecting with your hostname: store."
  curl: "curl: (6) Could not resolve host: store"
  BusyBox: "nc: bad address 'store'"
# The app's password for db is not db's.
secrets_differ:
  Node: 'error: password authentication failed for user "app"'
  Prisma: "Error: P1000: Authentication failed against database server at `db`, the provided database credentials for `app` are not valid."
  Go: "Error 1045 (28000): Access denied for user 'app'@'172.20.0.2' (using password: YES)"
  Python: "redis.exceptions.AuthenticationError: invalid username-password pair or user is disabled."
  PHP: "SQLSTATE[HY000] [1045] Access denied for user 'app'@'172.20.0.2' (using password: YES)"
  WordPress: "PHP Warning:  mysqli_real_connect(): (HY000/1045): Access denied for user 'app'@'172.20.0.2'"
  Java: "com.mongodb.MongoSecurityException: Exception authenticating MongoCredential{mechanism=SCRAM-SHA-1, userName='app'}"
  Redis: "ReplyError: WRONGPASS invalid username-password pair or user is disabled."
  Rails: "ActiveRecord::DatabaseConnectionError: There is an issue connecting to your database with your username/password, username: app."
  RabbitMQ: 'Exception (403) Reason: "username or password not allowed"'
  Postgres in German: "FATAL:  Passwort-Authentifizierung für Benutzer »app« fehlgeschlagen (SQLSTATE 28P01)"
disk_full:
  Node: "Error: ENOSPC: no space left on device, write"
  Go: 'level=error msg="compaction failed" err="preallocate: no space left on device"'
  Python: "OSError: [Errno 28] No space left on device"
  PHP: "PHP Notice:  fwrite(): Write of 8192 bytes failed with errno=28 No space left on device in /app/a.php on line 3"
  old PHP: "Warning: file_put_contents(): Only 0 of 512 bytes written, possibly out of free disk space in /app/a.php on line 3"
  Java: "java.io.IOException: No space left on device\n\tat java.base/java.io.FileOutputStream.writeBytes(Native Method)"
  nginx: '2026/01/02 10:00:00 [crit] 29#29: *1 pwrite() "/var/cache/nginx/client_temp/01" failed (28: No space left on device), client: 172.20.0.1'
  Postgres: "ERROR:  could not extend file \"base/16384/2619\": wrote only 4096 of 8192 bytes at block 3\nHINT:  Check free disk space."
  MySQL: "[ERROR] [MY-012144] [InnoDB] posix_fallocate(): Failed to preallocate data for file ./ibtmp1, desired size 12582912 bytes. Operating system error number 28."
  MySQL's table: "ERROR 1114 (HY000): The table 'orders' is full"
  Redis: "1:M 02 Jan 2026 10:00:00.000 # Write error saving DB on disk: No space left on device"
  Elasticsearch: "ClusterBlockException[index [a] blocked by: [TOO_MANY_REQUESTS/12/disk usage exceeded flood-stage watermark, index has read-only-allow-delete block];]"
  RabbitMQ: "[error] Free disk space is insufficient. Free bytes: 100. Limit: 50000000"
permission_denied:
  Node: "Error: EACCES: permission denied, mkdir '/data/cache'"
  Python: "PermissionError: [Errno 13] Permission denied: '/data/app.log'"
  PHP: 'The stream or file "/data/logs/app.log" could not be opened in append mode: Failed to open stream: Permission denied'
  Java: "java.nio.file.AccessDeniedException: /data/nodes"
  nginx: 'nginx: [emerg] open() "/data/nginx.pid" failed (13: Permission denied)'
  Postgres: 'initdb: error: could not change permissions of directory "/data": Operation not permitted'
  Postgres's mode: "FATAL:  data directory \"/data\" has invalid permissions\nDETAIL:  Permissions should be u=rwx (0700) or u=rwx,g=rx (0750)."
  MySQL: "mysqld: Can't create/write to file '/data/is_writable' (Errcode: 13 - Permission denied)"
  Redis: "1:M 02 Jan 2026 10:00:00.000 # Can't open the append-only file: Permission denied"
  SQLite: "sqlite3.OperationalError: unable to open database file"
  Jenkins: "touch: cannot touch '/data/copy_reference_file.log': Permission denied\nCan not write to /data/copy_reference_file.log. Wrong volume permissions?"
  Prometheus: "ts=2026-01-02T10:00:00Z level=error msg=\"Error opening query log file\" file=/data/queries.active err=\"open /data/queries.active: permission denied\"\npanic: Unable to create mmap-ed active query log\ngoroutine 1 [running]:"
out_of_memory:
  Node: "FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory"
  Go: "fatal error: runtime: out of memory"
  Python: "MemoryError"
  Gunicorn: "[1] [ERROR] Worker (pid:8) was sent SIGKILL! Perhaps out of memory?"
  PHP: "PHP Fatal error:  Allowed memory size of 134217728 bytes exhausted (tried to allocate 20480 bytes)"
  Java: "Terminating due to java.lang.OutOfMemoryError: Java heap space"
  Postgres: "LOG:  server process (PID 90) was terminated by signal 9: Killed"
variable_unset:
  Node: "Error: Missing required environment variable: API_TOKEN"
  zod: "❌ Invalid environment variables: { API_TOKEN: [ 'Required' ] }"
  Prisma: "error: Environment variable not found: API_TOKEN."
  Go: 'env: required environment variable "API_TOKEN" is not set'
  envconfig: "required key API_TOKEN missing value"
  Django: "django.core.exceptions.ImproperlyConfigured: Set the API_TOKEN environment variable"
  decouple: "decouple.UndefinedValueError: API_TOKEN not found. Declare it as envvar or define a default value."
  pydantic: "pydantic_core._pydantic_core.ValidationError: 1 validation error for Settings\nAPI_TOKEN\n  Field required [type=missing, input_value={}, input_type=dict]"
  PHP: 'PHP Fatal error:  Uncaught EnvNotFoundException: Environment variable not found: "API_TOKEN".'
  Java: "java.lang.IllegalArgumentException: Could not resolve placeholder 'API_TOKEN' in value \"${API_TOKEN}\""
  Postgres: "Error: Database is uninitialized and superuser password is not specified.\n       You must specify POSTGRES_PASSWORD to a non-empty value for the\n       superuser."
  MySQL: "[ERROR] [Entrypoint]: Database is uninitialized and password option is not specified\n    You need to specify one of the following as an environment variable:\n    - MYSQL_ROOT_PASSWORD\n    - MYSQL_ALLOW_EMPTY_PASSWORD\n    - MYSQL_RANDOM_ROOT_PASSWORD"
  MariaDB: "[ERROR] [Entrypoint]: Database is uninitialized and password option is not specified\n\tYou need to specify one of MARIADB_ROOT_PASSWORD, MARIADB_ROOT_PASSWORD_HASH and MARIADB_RANDOM_ROOT_PASSWORD"
  shell: "/entrypoint.sh: line 4: API_TOKEN: parameter not set"
  Rust: "thread 'main' panicked at src/main.rs:9:5:\nAPI_TOKEN must be set: NotPresent"
# Faults of the program's own, which sound like one of the causes.
none:
  SQL grant: "ERROR:  permission denied for table orders"
  SSH key: "git@example.com: Permission denied (publickey)."
  file watchers: "Error: ENOSPC: System limit for number of file watchers reached, watch '/app'"
  Maven: "[ERROR] Failed to execute goal: Could not resolve dependencies for project app"
  bundler: "Module not found: Error: Can't resolve 'react' in '/app/src'"
  read replica: "ERROR:  cannot execute INSERT in a read-only transaction"
  Redis's advice: "1:C 02 Jan 2026 10:00:00.000 # WARNING Memory overcommit must be enabled! Without it, a background save may fail under low memory condition.\n1:M 02 Jan 2026 10:00:00.000 # Fatal error loading the DB: Invalid argument. Exiting."
  JVM flag: "Picked up JAVA_TOOL_OPTIONS: -XX:+ExitOnOutOfMemoryError -XX:+HeapDumpOnOutOfMemoryError\nException in thread \"main\" java.lang.NullPointerException"
  Postgres's version: "FATAL:  database files are incompatible with server\nDETAIL:  The data directory was initialized by PostgreSQL version 15, which is not compatible with this version 17.0."
  source line: "Traceback (most recent call last):\n  File \"/app/main.py\", line 3, in <module>\n    except PermissionError\n                          ^\nSyntaxError: expected ':'"
  missing file: "FATAL cannot open /etc/worker/config.yaml: no such file"
  harmless chown: "chown: changing ownership of '/data/a': Operation not permitted\nFATAL: migration 0042 failed on table orders"
  HTTP status: "Error: request failed with ERR_BAD_RESPONSE: required field missing"
