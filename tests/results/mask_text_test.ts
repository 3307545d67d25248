import assert from "node:assert/strict";
import { hideKnown, isSecretName, lineMasker, maskText, secretSpans } from "../../results/mask.ts";

// Put together here, so that secret scanners don't take this file for a leak.
const RANDOM = "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8";
const pem = (edge, kind = "RSA PRIVATE KEY") => `-----${edge} ${kind}-----`;

/** In each text, «this» is what must be hidden. Everything else must stay, byte for byte. */
const texts = {
  ".env": [
    "TZ=UTC\nDB_PASSWORD=«s3cr3t»\nPORT=80\n",
    "\ufeffDB_PASS=«abc»\r\nPW=«x»\r\nTZ=UTC\r\n",
    "export API_TOKEN=\"«two words»\" # for CI\nSALT='«a#b»'",
    "MYSQL_PWD=«a b c» # note\nPWD=/home/app",
    "DB_PASSWORD = «spaced»",
    "# OLD_PASSWORD=«retired»\n#APP_KEY=«base64:abc=»",
    'PRIVATE_KEY="«first»\n«second»\n«third»"\nTZ=UTC',
    'PASSWORD="«say \\"hi\\"»"\nTZ=UTC',
    'PASSWORD=«"never closed»\nTZ=UTC',
    'PASSWORD=«"never closed»\nNAME="web"\n',
    "PASSWORD=«a#b;c,d)»\nSECRET=«#first»\nTOKEN=«=x»\nPASS=«{a}»\nPW=«*star»",
    "PGPASSWORD=«123456»\nDBPASS=«x»\nREDIS_AUTH=«hunter»\nKEY=«abc»\nADMIN_PIN=«1234»",
    "SECRET_KEY_BASE=«abc»\nPASSWORD_DB=«abc»\nDB_PASSWORD_2=«abc»\nAPI_KEY_PROD=«abc»",
    "SENTRY_DSN=https://«abc»@sentry.example/1\nNEO4J_AUTH=«neo4j/pw»",
    "AWS_SECRET_ACCESS_KEY=«/abc/DEF+ghi»\nPROXY_PASS=«x»\nPROXY_PASSWORD=«y»",
    "DB_PASSWORD=\nTZ=UTC\nTOKEN= # fill in",
    "DB_CONTRASENA=«a»\nDB_CLAVE=«b»\nCLAVE_API=«c»\nCLAVE_PUBLICA=d\nSECRETO=«e»",
    "PLEX_CLAIM=«claim-AbCdEfGhIjKlMnOpQrSt»\nOIDC_CLAIM=groups",
    "DB_PASSWORD_FILE=/run/secrets/db\nSSL_KEY=/etc/ssl/site.key\nPASSWORD_MIN_LENGTH=12",
    "MAX_TOKENS=4096\nUSE_TOKEN=1\nAUTH=basic\nALLOW_EMPTY_PASSWORD=yes\nKEYCLOAK_ADMIN=admin",
    "SSH_PUBLIC_KEY=ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 me\nBYPASS=all\nKEYBOARD=us\nAUTHOR=Ann",
  ],
  "YAML": [
    "environment:\n  DB_PASSWORD: «s3cr3t» # keep\n  TZ: UTC\n",
    "environment:\n  - DB_PASSWORD=«a b»\n  - \"TOKEN=«c d»\"\n  - 'PW=«e»'\n  - TZ=UTC",
    "environment: {TZ: UTC, DB_PASSWORD: «a b», PORT: 80}",
    'environment: [TZ=UTC, DB_PASSWORD=«abc», "PW=«d e»"]',
    "password: |\n  «one»\n\n  «two: 2»\nnext: 1",
    "password: >-\r\n  «one»\r\nnext: 1",
    "- password:\n    «below»\n  user: ann",
    "password: '«it''s»'\ntoken: &shared «abc»\nsecret: *shared",
    "PASSWORD: «is this it»\nTOKEN: «no way»",
    "api_keys:\n  - «abc1»\n  - «def2»\nport: 80",
    "- name: DB_PASSWORD\n  value: «abc»\n- name: TZ\n  value: UTC",
    "DB_PASSWORD: ${DB_PASSWORD}\nPW: $DB_PW\nTOKEN: ${TOKEN:?set it}\nPASS: ${PASS:-}",
    'DB_PASSWORD: ${DB:-«abc»}\nX: "${API_TOKEN-«def»}"\nTZ: ${TZ:-UTC}',
    "URL: postgres://app:${DB_PASSWORD}@db/app\nB: postgres://app:${PW:-«abc»}@db/app",
    "secrets:\n  db_password:\n    file: ./db.txt\n  api_token:\n    external: true",
    "secrets:\n  - db_password\nvolumes:\n  - app-secret:/data\nimage: vault-token:1.2",
    "auth:\n  image: auth:2\n  ports:\n    - 80:80",
    'labels:\n  - "traefik.http.middlewares.a.basicauth.users=ann:«$$apr1$$H6uskkkW$$IgXLP6ewTrSuBkTrqE8wj/»"',
    "- traefik.http.routers.secret-app.rule=Host(`a.example`)",
  ],
  "other configuration": [
    '{"user":"ann","password":"«a\\"b»","port":1,"pin":«1234»,"secret":true}',
    '{\n  "apiKey": "«abc»",\n  "tokens": ["«a1»", "«b2»"],\n  "tokenTtlSeconds": 60\n}',
    '{"msg":"{\\"password\\":\\"«abc»\\",\\"a\\":1}"}',
    '[{"key":"DB_PASSWORD","value":"«abc»"},{"key":"TZ","value":"UTC"}]',
    '{"auths":{"r.example":{"auth":"«dXNlcjpwYXNz»"}}}',
    '[db]\npassword = «a b»\n; secret=«old»\ntoken = """\n«abc»\n"""\nuser = ann',
    '<db><Password>«abc»</Password><user>ann</user><add key="ApiKey" value="«def»"/></db>',
    '<entry key="db.password">«abc»</entry><db password="«d e»" user="ann"/>',
    "define('DB_PASSWORD', '«abc»');\n'secret' => '«def»',\n$db['password'] = '«ghi»';",
    "requirepass «abc»\nport 6379",
    "ENV API_TOKEN «abc»\nARG NPM_TOKEN=«def»",
    "CREATE USER ann IDENTIFIED BY '«abc»';",
    "proxy_pass http://app:80;\npassword_encryption = scram-sha-256",
  ],
  "commands": [
    "app --password «abc» --token=«def» --user ann --api-key '«g h»'",
    "redis-server --requirepass «abc» --appendonly yes",
    'command: ["redis-server", "--requirepass", "«abc»", "--port", "1"]',
    "command:\n  - --requirepass\n  - «abc»\n  - --port",
    'test: ["CMD", "mysqladmin", "ping", "-uroot", "-p«abc»"]',
    'test: ["CMD-SHELL", "redis-cli -a «abc» ping"]',
    "sshpass -p «abc» ssh host; curl -u ann:«def» http://app/",
    "docker run -e DB_PASSWORD=«abc» -p 80:80 mysql",
    "mysql -p shop; mkdir -p /data; docker login --password-stdin registry; mongod --auth --quiet",
    "mysqladmin ping -p$$MYSQL_ROOT_PASSWORD --password-file /run/pw",
  ],
  "URLs": [
    "postgres://shop:«abc»@db:5432/shop redis://:«def»@cache",
    "amqp://ann:«p@ss/w:rd»@mq/vhost?mail=a@b.example",
    "smtp://ann@mail.example:«abc»@mail.example:587",
    "DB=mysql://root:«1234/abc»@db:3306/shop",
    "https://app.example/a?user=ann&token=«abc»&page=2#top",
    "ann:«p@ss»@tcp(db:3306)/shop",
    "Server=db;User Id=sa;Password=«a b»;Encrypt=true",
    "host=db password=«abc» dbname=shop",
    `https://«${RANDOM}»@git.example/a.git`,
    "https://hooks.slack.com/services/«T0/B0/abc»",
    "https://discord.com/api/webhooks/123/«abcdefgh-1»",
    `https://api.telegram.org/bot123456789:«AA${RANDOM}»/send`,
    "discord://«abc»@123 gotify://push.example/«def» telegram://«1:ghi»@telegram?chats=1",
    "ALERT_WEBHOOK_URL=https://chat.example/«hooks/abc»",
    "http://app:8080/@ann ssh://git@git.example:22/a https://r.example:5000/a@sha256:abc",
  ],
  "headers and tokens": [
    "Authorization: Bearer «abc»\nCookie: «a=1; b=2»\nAccept: */*",
    'curl -H "Authorization: Basic «YTpi»" -H "X-API-Key:«abc»" http://app/',
    "sent Authorization: Bearer «abc» to app",
    `key «arc_${RANDOM}», «ghp_${RANDOM}», «sk-${RANDOM}» and «xoxb-${RANDOM}»`,
    `«AKIA${"A1".repeat(8)}» «SWMTKN-1-${RANDOM}» «eyJ${RANDOM}.eyJ${RANDOM}.${RANDOM}»`,
    `${pem("BEGIN")}\n«MIIabc»\n«def==»\n${pem("END")}\nafter`,
    `${pem("BEGIN", "CERTIFICATE")}\nMIIabc\n${pem("END", "CERTIFICATE")}`,
  ],
  "logs and errors": [
    "level=info token=«abc» user=ann",
    "Generated password: «hunter»",
    "config {User:ann Password:«abc» Port:1}",
    "invalid token: expired",
    "password: must be at least 8 characters",
    "failed to read secret: no such file; open /run/secrets/db_password: denied",
    "Access denied for user 'ann' (using password: YES)",
    "needs the permission apikeys:list or swarm:secret:read",
    `pulled app@sha256:${"ab12".repeat(16)} as ${"cd34".repeat(16)}`,
  ],
  "repeats": [
    "PASSWORD=«Tr0ub4dor&3»\nnote «Tr0ub4dor&3» «Tr0ub4dor%263» «VHIwdWI0ZG9yJjM»=",
    "POSTGRES_PASSWORD=«postgres»\nimage: postgres:16",
  ],
};

for (const [kind, rows] of Object.entries(texts)) {
  for (const row of rows) {
    Deno.test(`maskText() on ${kind}: ${JSON.stringify(row.slice(0, 50))}`, () => {
      const want = row.replace(/«[^»]*»/g, "(hidden)");
      assert.equal(maskText(row.replace(/[«»]/g, "")), want);
      assert.equal(maskText(want), want, "masking again changes nothing");
    });
  }
}

Deno.test("secretSpans() gives the places that maskText() hides", () => {
  const text = "A=1\nTOKEN=abc\nURL=db://a:def@db";
  assert.deepEqual(secretSpans(text).map(({ start, end }) => text.slice(start, end)), [
    "abc",
    "def",
  ]);
});

Deno.test("isSecretName() tells a secret from a name that describes one", () => {
  const secret = "password oidcClientSecret recoveryKey sshKey SigningCAKey DB_PASS X-Api-Key";
  const plain = "secretId tokenTtlSeconds authPasswordPolicy keyPrefix tokenEndpoint settingKey " +
    "sshHostKeyVerification CertIssuerPublicKey passkeyCount SecretName TOKEN_FILE titleKey";
  assert.deepEqual(secret.split(" ").filter((name) => !isSecretName(name)), []);
  assert.deepEqual(plain.split(" ").filter(isSecretName), []);
});

Deno.test("hideKnown() hides the known values and nothing else", () => {
  assert.equal(
    hideKnown("TOKEN=abc a/b+c1 a%2Fb%2Bc1", ["a/b+c1", ""]),
    "TOKEN=abc (hidden) (hidden)",
  );
  assert.equal(hideKnown("admin, administrator", ["admin"]), "(hidden), administrator");
  assert.equal(hideKnown("abc-123-xyz-9", ["abc-123", "123-xyz-9"]), "(hidden)");
});

Deno.test("lineMasker() hides a private key across lines, then carries on", () => {
  const lines = [pem("BEGIN"), "web | MIIabc", "def==", pem("END"), "ready"];
  assert.deepEqual(lines.map(lineMasker([])), lines.with(1, "web | (hidden)").with(2, "(hidden)"));
  const unended = [pem("BEGIN"), "MIIabc", "could not parse it", "ready"];
  assert.deepEqual(unended.map(lineMasker([])), unended.with(1, "(hidden)"));
});

Deno.test("lineMasker() sees through colours", () => {
  const line = "INF \x1b[36mpassword\x1b[0m=abc and kn\x1b[1mown-1";
  assert.equal(lineMasker(["known-1"])(line), "INF password=(hidden) and (hidden)");
});
