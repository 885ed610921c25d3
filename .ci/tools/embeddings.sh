# The sentence embedding model, for the grounding and evaluation tests.
folder="$CAUTER_TEST_TOOLS/embeddings"
if [ ! -s "$folder/onnx/model.onnx" ] || [ ! -s "$folder/tokenizer.json" ]; then
    client=$(mktemp -d)
    python3 -m pip install -q --target "$client" "huggingface-hub==2.8.0"
    PYTHONPATH="$client" python3 - "$folder" <<'END'
import sys
from huggingface_hub import hf_hub_download

for name in ("tokenizer.json", "onnx/model.onnx"):
    hf_hub_download("Xenova/all-MiniLM-L6-v2", name, local_dir=sys.argv[1])
END
    rm -r "$client"
fi
