# What the scenarios of the cmake, databases, dotnet and jvm packs run, beyond Debian's programs.
folder="$CAUTER_TEST_TOOLS/official"
mkdir -p "$folder/bin"

from_conda() { micromamba create --quiet --yes --prefix "$folder/$1" --channel conda-forge "${@:2}"; }

[ -x "$folder/cmake/bin/cmake" ] || from_conda cmake cmake=4.2
ln -sf "$folder"/cmake/bin/{cmake,ctest} "$folder/bin/"

[ -x "$folder/servers/bin/redis-server" ] || from_conda servers postgresql=18.6 redis-server=8.8.0
ln -sf "$folder"/servers/bin/{initdb,pg_ctl,psql,redis-cli,redis-server} "$folder/bin/"

[ -x "$folder/dotnet/lib/dotnet/dotnet" ] || from_conda dotnet dotnet-sdk=8.0.408
ln -sf "$folder/dotnet/lib/dotnet/dotnet" "$folder/bin/"

# It runs on Debian's Java.
[ -x "$folder/gradle/bin/gradle" ] || from_conda gradle --no-deps gradle=9.3.1
ln -sf "$folder/gradle/bin/gradle" "$folder/bin/"
