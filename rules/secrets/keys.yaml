# Private keys. docs/policy.md describes the fields.
secrets:
  - id: key/pem
    summary: a private key
    keywords: [PRIVATE KEY]
    # A header alone is what code that parses keys holds, so a body must follow.
    regex: 'BEGIN[A-Z0-9 ]* PRIVATE KEY(?: BLOCK)?[ -]*-(?:[\s"''+,>#]|\\+[nr])*(?:(?:[A-Za-z0-9+/]{16}|Proc-Type:|Version:|Comment:)(?s:.)*?(?:---- ?END|\z)|[A-Za-z0-9+/=]+\.*(?:\s|\\+[nr])+-+END)'
    # Documentation cuts a key down to its two ends.
    unless: '^[A-Z ]*-+(?:\s|\\+n)*[A-Za-z0-9+/]{1,64}\.\.\.[A-Za-z0-9+/=]{1,16}(?:\s|\\+n)*-+END$'
    examples:
      flags:
        - "-----BEGIN OPENSSH PRIVATE KEY-----\nbm90IGEga2V5IGF0IGFsbA==\n-----END OPENSSH PRIVATE KEY-----"
        - '{"private_key": "-----BEGIN PRIVATE KEY-----\nbm90IGEga2V5IGF0IGFsbA=="}'
        - "-----BEGIN RSA PRIVATE KEY-----\r\nProc-Type: 4,ENCRYPTED\r\n"
        - "-----BEGIN PGP PRIVATE KEY BLOCK-----\n\nbm90IGEga2V5IGF0IGFsbA=="
        - "> -----BEGIN EC PRIVATE KEY-----\n> abc\n-----END EC PRIVATE KEY-----"
      passes:
        - 'if line == "-----BEGIN RSA PRIVATE KEY-----" { parse(line) }'
        - "-----BEGIN PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----"
        - "-----BEGIN PRIVATE KEY-----\nbm90IGEga2V5IGF0IGFs...YWxs\n-----END PRIVATE KEY-----"
        - "-----BEGIN PUBLIC KEY-----\nbm90IGEga2V5IGF0IGFsbA==\n-----END PUBLIC KEY-----"

  - id: key/bare-body
    summary: a private key
    # How OpenSSH, PKCS #1, PKCS #8 (RSA, P-256, Ed25519) and SEC 1 keys start in base64.
    keywords: [b3BlbnNzaC1rZXktdjE, IBAAKC, IBAAKB, IBADANBgkqhkiG9w0BAQEFAAS, MIGHAgEAMBMGByqGSM49, MC4CAQAwBQYDK2Vw, MHcCAQEEI]
    regex: '(?:b3BlbnNzaC1rZXktdjE|MII...IBAAK[BC]|MII...IBADANBgkqhkiG9w0BAQEFAAS|MIGHAgEAMBMGByqGSM49|MC4CAQAwBQYDK2Vw|MHcCAQEEI)[A-Za-z0-9+/]{20}(?:[A-Za-z0-9+/=\r]|(?:\n|\\+[nr])[ \t]*)*'
    examples:
      flags:
        - b3BlbnNzaC1rZXktdjEAAAAABG5vbmUAAAAEbm9uZQAAAAAAAAAB
        - MIIEowIBAAKCAQEAbm90IGEga2V5IGF0IGFsbA
      passes:
        - MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAbm90IGEga2V5
        - ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIG5vdCBhIGtleSBhdCBhbGw someone@example.com

  - id: key/putty
    summary: a private key
    keywords: ["Private-Lines:"]
    regex: 'Private-Lines: *\d+(?:\s|\\[nr])+[A-Za-z0-9+/]{16}(?:[A-Za-z0-9+/=\r]|(?:\n|\\+[nr])[ \t]*)*'
    examples:
      flags: ["Private-Lines: 1\nbm90IGEga2V5IGF0IGFsbA=="]
      passes: ['expect("Private-Lines: ")']

  - id: key/age
    summary: a private key
    keywords: [AGE-SECRET-KEY-1]
    regex: 'AGE-SECRET-KEY-1[0-9A-Z]{50,}'
    examples:
      flags: [AGE-SECRET-KEY-1QQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQ]
      passes: [Keys start with AGE-SECRET-KEY-1.]
