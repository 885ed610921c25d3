format: 3
id: add-key
when:
  trigger: a key or a token is written into the repository
  file: ["*", "!.env", "!.env.local", "!.env.*.local", "!.dev.vars"]
  # The last class of each leaves out a stand-in that ends in x or 0, and the key of AWS's own manuals.
  adds:
    - {regex: '-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----(\s|\\[nr]|[A-Z][\w-]+: .*)*[A-Za-z0-9+/]{40}'}
    - {regex: '\b(AKIA|ASIA)[A-Z0-9]{13}([A-OQ-WYZ0-9][A-Z0-9]{2}|[PX][A-KM-WYZ0-9][A-Z0-9]|[PX][LX][A-DF-WYZ0-9])\b'}
    - {regex: '\bgh[pousr]_[A-Za-z0-9]{32,}[A-WYZa-wyz1-9]'}
    - {regex: '\bgithub_pat_\w{70,}[A-WYZa-wyz1-9]'}
    - {regex: '\bglpat-[\w-]{16,}[A-WYZa-wyz1-9]'}
    - {regex: '\bsk-(ant-[a-z]+\d\d|proj|svcacct|or-v1)-[\w-]{36,}[A-WYZa-wyz1-9]'}
    - {regex: '\bsk-[A-Za-z0-9]{44,}[A-WYZa-wyz1-9]'}
    - {regex: '\b[sr]k_live_[A-Za-z0-9]{20,}[A-WYZa-wyz1-9]'}
    - {regex: '\bxox[abprs]-\d{10,}-[\w-]{20,}[A-WYZa-wyz1-9]'}
    - {regex: 'hooks\.slack\.com/services/T\w{8,}/B\w{8,}/\w{20,}[A-WYZa-wyz1-9]'}
    - {regex: '\bAIza[\w-]{31,}[A-WYZa-wyz1-9]'}
    - {regex: '\b(npm|hf)_[A-Za-z0-9]{30,}[A-WYZa-wyz1-9]\b'}
    - {regex: '\bpypi-AgE[\w-]{50,}'}
    - {regex: '\bSG\.[\w-]{22}\.[\w-]{39,}[A-WYZa-wyz1-9]'}
    - {regex: '\bdo[por]_v1_[a-f0-9]{60,}[a-f1-9]'}
do:
  directive: Take it out, and read it from the environment or from a file that git ignores. In a test or a manual, use a short stand-in. If it is real and was committed, tell the user that it must be replaced.
  guard: deny
