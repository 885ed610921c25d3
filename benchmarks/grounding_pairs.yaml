# Model-labelled pairs for the grounding thresholds. Each trigger means its own failure, and none of the others.
# A raw log is the same error inside one of the `surroundings`.
failures:
  - command: git push origin topic
    output: "hint: Updates were rejected because the tip of your current branch is behind its remote counterpart."
    triggers: [git push is refused because someone else pushed first, the push is rejected since the branches have diverged]
  - command: git push origin topic
    output: "git@example.com: Permission denied (publickey).\nfatal: Could not read from remote repository."
    triggers: [git push fails because the ssh key is not accepted, pushing fails with a publickey error]
  - command: git push origin main
    output: "remote: error: GH006: Protected branch update failed.\n ! [remote rejected] main -> main (protected branch hook declined)"
    triggers: [a push to a protected branch is declined, git push is blocked by branch protection]
  - command: git push
    output: "fatal: The current branch topic has no upstream branch."
    triggers: [git push on a new branch with no upstream, the first push fails as the branch is not tracking anything]
  - command: git push origin v2.0
    output: " ! [rejected] v2.0 -> v2.0 (already exists)\nhint: Updates were rejected because the tag already exists in the remote."
    triggers: [pushing a tag that already exists on the remote, git push rejects a duplicate tag]
  - command: git push origin main
    output: "remote: error: File data.bin is 210.00 MB; this exceeds the file size limit of 100.00 MB"
    triggers: [git push fails on a file over the size limit, the remote refuses a push because a file is too large]
  - command: git switch release
    output: "error: Your local changes to the following files would be overwritten by checkout:\n\tsrc/a.py"
    triggers: [git switch fails with uncommitted changes, cannot switch branches while the working tree is dirty]
  - command: git commit -m wip
    output: "Author identity unknown\n*** Please tell me who you are.\nfatal: unable to auto-detect email address"
    triggers: [git commit fails because no author email is configured, git does not know the author's identity]
  - command: git add src
    output: "fatal: Unable to create '/app/.git/index.lock': File exists."
    triggers: [git complains about index.lock, a leftover index lock file stops git add]
  - command: git pull
    output: "fatal: refusing to merge unrelated histories"
    triggers: [git pull refuses unrelated histories, pulling fails because the two histories have no common ancestor]
  - command: git status
    output: "fatal: detected dubious ownership in repository at '/app'"
    triggers: [git reports dubious ownership, git will not work in a repository owned by another user]
  - command: npm ci
    output: "npm error `npm ci` can only install packages when your package.json and package-lock.json are in sync."
    triggers: [npm ci fails because the lock file is out of sync, package-lock.json disagrees with package.json]
  - command: npm install
    output: "npm error code ERESOLVE\nnpm error ERESOLVE unable to resolve dependency tree"
    triggers: [npm install fails with ERESOLVE, npm hits a peer dependency conflict]
  - command: npm install -g typescript
    output: "npm error Error: EACCES: permission denied, mkdir '/usr/lib/node_modules/typescript'"
    triggers: [a global npm install lacks permissions, npm install fails with EACCES]
  - command: npm run dev
    output: "Error: listen EADDRINUSE: address already in use :::3000"
    triggers: [the dev server cannot start because the port is taken, npm run dev fails with EADDRINUSE]
  - command: npm run build
    output: "FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory"
    triggers: [the build runs out of memory, node exceeds its heap limit]
  - command: npm run tset
    output: 'npm error Missing script: "tset"'
    triggers: [npm run names a script that does not exist, npm says missing script]
  - command: node index.js
    output: "SyntaxError: Cannot use import statement outside a module"
    triggers: [node rejects an import statement in a CommonJS file, cannot use import outside a module]
  - command: pip install requests
    output: "error: externally-managed-environment\n× This environment is externally managed"
    triggers: [pip refuses to install into an externally managed environment, pip install is blocked on the system Python by PEP 668]
  - command: pip install psycopg2
    output: "Error: pg_config executable not found."
    triggers: [installing psycopg2 fails without pg_config, pip install cannot find the pg_config executable]
  - command: pip install numpy==9.9
    output: "ERROR: No matching distribution found for numpy==9.9"
    triggers: [pip finds no matching distribution, pip install asks for a version that does not exist]
  - command: python manage.py runserver
    output: "django.db.utils.OperationalError: no such table: shop_order"
    triggers: [Django says a table is missing, a database table does not exist because migrations were not applied]
  - command: python load.py
    output: "UnicodeDecodeError: 'utf-8' codec can't decode byte 0xe9 in position 4"
    triggers: [python fails to read a file in another encoding, a script raises UnicodeDecodeError]
  - command: python pkg/tool.py
    output: "ImportError: attempted relative import with no known parent package"
    triggers: [a relative import fails when the file is run directly, python has no parent package for a relative import]
  - command: pytest --cov=app
    output: "pytest: error: unrecognized arguments: --cov=app"
    triggers: [pytest does not know the --cov option, pytest fails with unrecognized arguments]
  - command: pytest tests
    output: "E       fixture 'db' not found"
    triggers: [pytest cannot find a fixture, a test uses an undefined fixture]
  - command: poetry install
    output: "pyproject.toml changed significantly since poetry.lock was last generated."
    triggers: [poetry.lock is older than pyproject.toml, poetry install fails with a stale lock file]
  - command: docker ps
    output: "Cannot connect to the Docker daemon at unix:///var/run/docker.sock. Is the docker daemon running?"
    triggers: [the docker daemon is not running, docker cannot reach its daemon]
  - command: docker pull team/api
    output: "Error response from daemon: toomanyrequests: You have reached your pull rate limit."
    triggers: [docker pull is rate limited, the registry throttles image pulls]
  - command: docker build .
    output: "ERROR: failed to solve: write /var/lib/docker/tmp/x: no space left on device"
    triggers: [docker build fills the disk, an image build fails with no space left]
  - command: docker run --name db postgres
    output: 'docker: Error response from daemon: Conflict. The container name "/db" is already in use by container "4f2a".'
    triggers: [docker run fails because the container name is in use, a container with the same name already exists]
  - command: kubectl get pods
    output: "error: You must be logged in to the server (Unauthorized)"
    triggers: [kubectl credentials have expired, the cluster answers Unauthorized]
  - command: kubectl apply -f job.yaml
    output: 'The Job "seed" is invalid: spec.template: Invalid value: field is immutable'
    triggers: [kubectl apply changes an immutable field, a Job's template cannot be updated in place]
  - command: helm upgrade api ./chart
    output: "Error: UPGRADE FAILED: another operation (install/upgrade/rollback) is in progress"
    triggers: [helm upgrade says another operation is in progress, a helm release is stuck in a pending upgrade]
  - command: terraform validate
    output: 'Error: Module not installed. Run "terraform init" to install all modules required by this configuration.'
    triggers: [terraform modules are not installed, terraform is run before init]
  - command: go build ./...
    output: "main.go:6:2: missing go.sum entry for module providing package example.com/x"
    triggers: [go.sum lacks an entry, go build fails with a missing checksum for a module]
  - command: cargo build
    output: "error: linker `cc` not found"
    triggers: [cargo cannot find a linker, the Rust build fails as there is no C linker]
  - command: make
    output: "Makefile:4: *** missing separator.  Stop."
    triggers: [make reports a missing separator, a Makefile recipe is indented with spaces]
  - command: apt-get install -y jq
    output: "E: Could not get lock /var/lib/dpkg/lock-frontend. It is held by process 812"
    triggers: [apt-get cannot get the dpkg lock, another process holds the package manager's lock]
  - command: curl https://intranet.example.com
    output: "curl: (60) SSL certificate problem: unable to get local issuer certificate"
    triggers: [curl does not trust the server's certificate, a TLS verification error from an internal host]
  - command: curl https://api.example.com
    output: "curl: (6) Could not resolve host: api.example.com"
    triggers: [curl fails on a DNS lookup, the host name cannot be resolved]
  - command: psql -h localhost
    output: 'psql: error: connection to server at "localhost", port 5432 failed: Connection refused'
    triggers: [psql cannot connect because postgres is down, the database refuses connections]
  - command: ./run.sh
    output: "bash: ./run.sh: /bin/bash^M: bad interpreter: No such file or directory"
    triggers: [a script fails with bad interpreter, a shell script has Windows line endings]
  - command: ssh deploy@example.com
    output: "Host key verification failed."
    triggers: [ssh fails host key verification, the server's host key is unknown or has changed]
  - command: mvn package
    output: "[ERROR] Fatal error compiling: error: invalid target release: 21"
    triggers: [mvn fails with invalid target release, the JDK is too old for the project's target release]
surroundings:
  - |
    Reading configuration from the project directory
    Resolving 41 packages from the lock file
    Downloading dependency index from the registry
    warning: the cache is older than one day
    Checking permissions on the output folder
    Connected to the server on port 443
    ERROR_HERE
    Cleaning up temporary files
    A log of this run is in the cache directory
  - |
    [setup] loading environment variables from .env
    [setup] database url not set, using the default
    [setup] certificate store loaded, 140 entries
    [check] memory 2 GB free, disk space 31 GB free
    [check] remote host reachable, timeout 30 s
    ERROR_HERE
    [teardown] stopping containers
    [teardown] removing the network
    [teardown] done in 4.1 s
  - |
    ERROR_HERE
        at run (lib/runner.js:41:9)
        at load (lib/module.js:12:3)
        at async main (lib/index.js:7:1)
    note: 3 tests were skipped, 1 module is deprecated
    note: a newer version is available; install it to update
    note: see the documentation on authentication and upstream branches
    Finished with warnings
