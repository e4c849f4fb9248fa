# What credential files hold. Every example is made up.
secrets:
  - id: file/aws-credentials
    summary: an AWS secret key
    keywords: [secret_access_key, secretaccesskey, aws_session_token]
    regex: '(?i)(?:secret_?access_?key|aws_session_token)[\\"'']*\s*[=:]\s*[\\"'']*[a-z0-9/+]{32,}'
    examples:
      flags: ["[default]\naws_secret_access_key = 0000000000000/0000000/000000000notatoken"]
      passes:
        - 'aws_secret_access_key=os.environ["AWS_SECRET_ACCESS_KEY"]'
        - aws_secret_access_key = wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY

  - id: file/dotenv
    summary: a secret from an environment file
    keywords: [SECRET=, TOKEN=, PASSWORD=, PASSWD=, PASS=, _KEY=, APIKEY=]
    regex: '(?m)(?:^|\\n)(?:export )?[A-Z0-9_]*(?:SECRET|TOKEN|PASSWORD|PASSWD|_PASS|(?:API_?|ACCESS_|SECRET_|PRIVATE_|MASTER_|SIGNING_|ENCRYPTION_)KEY)=["'']?(?<secret>[\w+/!@#%^&*.=-]{8,})["'']?(?:\r?$|\\n| +#)'
    # A placeholder, a path, a round number, or a name with no digit in it.
    unless: '(?i)your|example|change|placeholder|replace|xxxx|\.\.\.|\*\*\*|^[./]|^\d+000$|^[a-z_.-]+$'
    examples:
      flags: ["DEBUG=1\nDB_PASSWORD=k3Jq8Lm2Xv9B\n", 'export SESSION_SECRET="k3Jq8Lm2Xv9Bn4Tc"']
      passes: ["API_KEY=your-key-here", MAX_TOKEN=10000000, "TOKEN=$(cat token.txt)", "API_KEY=os.getenv('API_KEY')", "SECRET_KEY=settings.secret_key"]

  - id: file/netrc
    summary: a password from a .netrc file
    keywords: [machine]
    regex: '(?:\b|\\n)machine\s+[\w-]+\.[\w.-]+(?:\s|\\n)+login\s+\S+(?:\s|\\n)+password\s+(?<secret>\S+)'
    unless: '^[$<{%\[]|^[A-Z_]+$'
    examples:
      flags: ["machine api.example.com\n  login ada\n  password k3Jq8Lm2Xv9B"]
      passes: ["machine example.com login USER password $TOKEN", The machine shows a login and password form.]

  - id: file/url-password
    summary: a password in a URL
    keywords: ["://"]
    regex: '://[\w.%+-]*:(?<secret>[^\s/@:"''<>${}\\]{6,}@[\w.-]+)'
    unless: '(?i)^(?:[a-z_-]*(?:pass|secret|token)[a-z_-]*\d{0,3}|postgres|changeme|example|redacted|x+|\*+|%\S*s)@|@(?:localhost|127\.0\.0\.1)$'
    examples:
      flags: ["https://ada:k3Jq8Lm2Xv9B@git.example.com", "postgres://app:k3Jq8Lm2Xv9B@db.internal/main"]
      passes: ["postgres://user:password@db/main", "mongodb://root:example@db", "redis://:${PASSWORD}@cache", "https://example.com:8443/a@b"]

  - id: file/npmrc
    summary: a token from an .npmrc file
    keywords: [_authToken, _auth=, _password=]
    regex: '(?m)(?:^|:)_(?:authToken|auth|password) *= *"?[\w+/=.-]{16,}'
    examples:
      flags: ["//registry.example.com/:_authToken=00000000-0000-0000-0000-000000000000"]
      passes: ["//registry.example.com/:_authToken=${NPM_TOKEN}"]

  - id: file/docker-config
    summary: a registry login from a Docker config
    keywords: ['"auths']
    # It runs to the last login, since `auths` stands only once.
    regex: '"auths\\?"[^@]*?"auth\\?"\s*:\s*\\?"[A-Za-z0-9+/]{12,}=*(?:(?s:.)*"(?:auth|password|identitytoken)\\?"\s*:\s*\\?"[^"]*)?'
    examples:
      flags: ['{"auths": {"registry.example.com": {"auth": "YWRhOm5vdGF0b2tlbg=="}}}']
      passes: ['{"auths": {"registry.example.com": {}}, "credsStore": "desktop"}']

  - id: file/kubeconfig
    summary: a key from a kubeconfig file
    keywords: [client-key-data]
    regex: 'client-key-data"?: *"?[A-Za-z0-9+/]{32,}=*'
    examples:
      flags: ["client-key-data: bm90IGEga2V5IGF0IGFsbCwgbm90IGF0IGFsbA=="]
      passes: ["client-key-data: DATA+OMITTED"]

  - id: file/pgpass
    summary: a password from a .pgpass file
    keywords: [":5432:"]
    regex: '(?m)^[\w.*-]+:5432:[\w*-]+:[\w*.-]+:(?<secret>\S{6,})'
    unless: '^[$<{%\[]|^(?i:password)$'
    examples:
      flags: ["db.internal:5432:*:app:k3Jq8Lm2Xv9B"]
      passes: ["127.0.0.1:5432:5432", "host:5432:database:user:password"]

  - id: file/shadow
    summary: a password hash from a shadow file
    keywords: [":$1$", ":$2", ":$5$", ":$6$", ":$y$"]
    regex: ':\$(?:[156y]|2[aby])\$[\w./$=]{20,}:\d*:'
    examples:
      flags: ["root:$6$salt$00000000000000notahash:19000:0:99999:7:::"]
      passes: ['awk ''{print $1":$2"}''']

  - id: file/azure-storage
    summary: an Azure access key
    keywords: [AccountKey=, SharedAccessKey=]
    regex: '(?:Account|SharedAccess)Key=[A-Za-z0-9+/]{40,}=*'
    examples:
      flags: ["AccountName=a;AccountKey=bm90IGEga2V5IGF0IGFsbCwgbm90IGF0IGFsbCwgbm8=;"]
      passes: ["AccountKey={key}"]
