# Tokens that their issuers give a recognisable form. Every example is made up.
secrets:
  - id: token/aws
    summary: an AWS access key
    keywords: [AKIA, ASIA]
    regex: '(?:\b|_|\\[nrt])A[KS]IA[A-Z0-9]{16}\b'
    examples:
      flags: [id=AKIA0000000NOTATOKEN]
      passes: [EURASIAANDTHEPACIFICRIMS, id=AKIAIOSFODNN7EXAMPLE, "AKIA[A-Z0-9]{16}"]

  - id: token/github
    summary: a GitHub token
    keywords: [ghp_, gho_, ghu_, ghs_, ghr_, github_pat_]
    regex: 'gh[pousr]_[A-Za-z0-9]{30,}|github_pat_[A-Za-z0-9]{20,}_?[A-Za-z0-9]*'
    examples:
      flags: [ghp_0000000000000000000000000000notatoken, github_pat_0000000000000000000000_notatoken]
      passes: ['token.starts_with("ghp_")', github_pat_from_environment_variable, ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx]

  - id: token/gitlab
    summary: a GitLab token
    keywords: [glpat-, glrt-, gldt-, glptt-]
    regex: 'gl(?:pat|rt|dt|ptt)-[\w.-]{20,}'
    examples:
      flags: [glpat-000000000000notatoken]
      passes: [glpat-TOKEN]

  - id: token/model-provider
    summary: an API key for a model provider
    keywords: [sk-]
    regex: 'sk-(?:proj|svcacct|admin|ant-[a-z]+\d\d|or-v1)-[\w-]{20,}|(?:\b|\\[nrt])sk-[A-Za-z0-9]{32,}'
    # Words joined by hyphens, as in a CSS class.
    unless: '^[a-z-]+$'
    examples:
      flags: [sk-proj-000000000000notatoken, sk-ant-api03-000000000000notatoken, sk-000000000000000000000000notatoken]
      passes: [task-admin-panel-header-with-a-long-name, disk-0123456789abcdef0123456789abcdef]

  - id: token/model-hub
    summary: a Hugging Face, Groq or xAI key
    keywords: [hf_, gsk_, xai-]
    regex: '(?:\b|\\[nrt])(?:hf_[A-Za-z0-9]{34,}|gsk_[A-Za-z0-9]{48,}|xai-[A-Za-z0-9]{60,})'
    examples:
      flags: [hf_00000000000000000000000000notatoken]
      passes: [hf_hub_download(repository)]

  - id: token/slack
    summary: a Slack token or webhook
    keywords: [xoxa-, xoxb-, xoxe-, xoxp-, xoxr-, xoxs-, xapp-, hooks.slack.com/]
    regex: '(?:xox[abeprs]|xapp)-\d[A-Za-z0-9-]{15,}|hooks\.slack\.com/(?:services|workflows)/T\w+/\w+/\w{20,}'
    examples:
      flags: [xoxb-0000-0000-not-a-token]
      passes: [xoxb-your-bot-token-goes-here]

  - id: token/stripe
    summary: a Stripe key
    keywords: [sk_live_, sk_test_, rk_live_, rk_test_, whsec_]
    regex: '(?:\b|\\[nrt])(?:[sr]k_(?:live|test)_|whsec_)[A-Za-z0-9]{16,}'
    examples:
      flags: [sk_live_00000000notatoken]
      passes: [pk_live_00000000notatoken, task_test_createsAnEmptyFolder]

  - id: token/google
    summary: a Google key or token
    keywords: [AIza, ya29., GOCSPX-, 1//0]
    regex: '(?:\b|\\[nrt])(?:(?<secret>AIza[\w-]{35})(?:[^\w+/-]|$)|ya29\.[\w-]{30,}|GOCSPX-[\w-]{24,})|"1//0[\w-]{40,}"'
    examples:
      flags: [key=AIza00000000000000000000000000notatoken, '"refresh_token": "1//000000000000000000000000000000000notatoken"']
      passes: [Q/AIza00000000000000000000000000notatoken0000Qk]

  - id: token/package-registry
    summary: a package registry's token
    keywords: [npm_, pypi-AgE, rubygems_, dckr_pat_]
    regex: 'npm_[A-Za-z0-9]{36,}|pypi-AgE[\w-]{40,}|rubygems_[0-9a-f]{48}|dckr_pat_[\w-]{24,}'
    examples:
      flags: [npm_000000000000000000000000000notatoken]
      passes: [npm_config_registry_for_the_whole_workspace_of_ours]

  - id: token/service
    summary: a service's access token
    # SendGrid, DigitalOcean, Shopify, Vault, Linear, Notion, Atlassian, Databricks, Supabase and Tailscale.
    keywords: [SG., _v1_, shpat_, shpss_, hvs., lin_api_, ntn_, ATATT3, dapi, sbp_, tskey-]
    regex: 'SG\.[\w-]{22}\.[\w-]{43}|do[opr]_v1_[0-9a-f]{64}|shp(?:at|ss)_[0-9a-f]{32}|\bhvs\.[\w-]{24,}|lin_api_\w{40}|\bntn_\d{6}\w{34,}|\bATATT3[\w=-]{100,}|\bdapi[0-9a-f]{32}\b|\bsbp_[0-9a-f]{40}|tskey-[a-z]+-\w+-\w{20,}'
    examples:
      flags: [lin_api_0000000000000000000000000000000notatoken, hvs.000000000000000notatoken]
      passes: [MSG.send(), schema_v1_migration]

  - id: token/jwt
    summary: a signed web token
    keywords: [.eyJ]
    regex: 'eyJ[\w-]{10,}\.eyJ[\w-]{8,}\.[\w-]{16,}'
    examples:
      flags: ["Bearer eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.00000000notatoken"]
      passes: [eyJwYWdlIjoyLCJzaXplIjo1MH0]
