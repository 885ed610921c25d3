# The sandbox, and the other Debian packages that the tests use. Each .ci/tools/*.apt lists some, one a line.
export DEBIAN_FRONTEND=noninteractive
apt-get update -qq
grep -hv '^#' .ci/tools/*.apt | xargs apt-get install -y -qq --no-install-recommends
