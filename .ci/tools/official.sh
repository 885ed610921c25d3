# The programs that the scenarios of the official packs run, beyond Debian's.
folder="$CAUTER_TEST_TOOLS/official"
mkdir -p "$folder/bin"

conda=(docker-cli=29.5.2 docker-compose=5.5.1 kubernetes-client=1.34.3 kubernetes-helm=4.2.0 opentofu=1.11.5 terraform=1.15.5)
uv=uv==0.13.15
jest=jest@29.7.0

wanted="${conda[*]} $uv $jest"
[ "$(cat "$folder/installed" 2>/dev/null)" = "$wanted" ] && exit 0

npm install --silent --no-audit --no-fund --no-package-lock --prefix "$folder/npm" "$jest" &
npm_install=$!
python3 -m pip install --quiet --upgrade --target "$folder/uv" "$uv"
micromamba create --quiet --yes --prefix "$folder/conda" --channel conda-forge "${conda[@]}"
wait "$npm_install"

ln -sf "$folder"/conda/bin/{docker,docker-compose,helm,kubectl,terraform,tofu} "$folder/bin/"
ln -sf "$folder/uv/bin/uv" "$folder/npm/node_modules/.bin/jest" "$folder/bin/"
echo "$wanted" >"$folder/installed"
