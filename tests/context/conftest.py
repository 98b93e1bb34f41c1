import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from safetensors.numpy import save_file

from collolint.context.masked_model import MaskedModel

WIDTH = 32
LETTERS = "abcdefghijklmnopqrstuvwxyz"
SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
VOCABULARY = [*SPECIAL, *"[].", *LETTERS, *(f"##{letter}" for letter in LETTERS), "made", "did"]


@pytest.fixture(scope="session")
def roberta_cache(tmp_path_factory):
    """A cache folder in which the default model has been converted, once for the whole run."""
    folder = tmp_path_factory.mktemp("roberta")
    with pytest.MonkeyPatch.context() as patch:
        from huggingface_hub.constants import HF_HOME

        patch.setenv("HF_HOME", HF_HOME)
        patch.setenv("XDG_CACHE_HOME", str(folder))
        MaskedModel.load(None, None)
    return folder


@pytest.fixture(scope="session")
def roberta(roberta_cache):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(roberta_cache))
        return MaskedModel.load(None, None, use_cache=False)


@pytest.fixture
def tiny_bert(tmp_path):
    """A folder with a small random BERT, which converts in an instant."""
    folder = tmp_path / "tiny bert é"
    folder.mkdir()
    config = {"model_type": "bert", "num_hidden_layers": 2, "num_attention_heads": 2}
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "tokenizer.json").write_text(json.dumps(tiny_tokenizer()))
    save_file(tiny_weights(), folder / "model.safetensors")
    return folder


def tiny_tokenizer():
    flags = dict.fromkeys(["single_word", "lstrip", "rstrip", "normalized"], False)
    return {
        "version": "1.0",
        "added_tokens": [
            {"id": number, "content": token, "special": True} | flags
            for number, token in enumerate(SPECIAL)
        ],
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 2], "sep": ["[SEP]", 3]},
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": {piece: number for number, piece in enumerate(VOCABULARY)},
        },
    }


def tiny_weights():
    shapes = {"cls.predictions.bias": (len(VOCABULARY),)}
    for kind, rows in [("word", len(VOCABULARY)), ("position", 64), ("token_type", 2)]:
        shapes[f"bert.embeddings.{kind}_embeddings.weight"] = (rows, WIDTH)
    blocks = ["cls.predictions.transform"]
    dense = []
    for layer in ("bert.encoder.layer.0", "bert.encoder.layer.1"):
        blocks += [f"{layer}.attention.output", f"{layer}.output"]
        dense += [f"{layer}.attention.self.{part}" for part in ("query", "key", "value")]
        dense += [f"{layer}.intermediate.dense"]
    for name in dense + [f"{block}.dense" for block in blocks]:
        shapes |= {f"{name}.weight": (WIDTH, WIDTH), f"{name}.bias": (WIDTH,)}
    for block in [*blocks, "bert.embeddings"]:
        shapes |= {f"{block}.LayerNorm.gamma": (WIDTH,), f"{block}.LayerNorm.beta": (WIDTH,)}
    random = np.random.default_rng(0)
    return {
        name: random.normal(name.endswith("gamma"), 0.2, shape).astype(np.float32)
        for name, shape in shapes.items()
    }


@pytest.fixture
def hub(tiny_bert, tmp_path, monkeypatch):
    """Point new processes at a local hub that has only "tiny/bert". Yield the requests it gets."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            requests.append((self.path, self.headers["User-Agent"]))
            repository, _, name = self.path.rpartition("/resolve/main/")
            is_known = repository == "/tiny/bert"
            body = (tiny_bert / name).read_bytes() if is_known else b""
            self.send_response(200 if is_known else 404)
            self.send_header("Content-Length", str(len(body)))
            self.send_header("ETag", f'"{len(body)}"')
            self.send_header("X-Repo-Commit", "a" * 40)
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(body)

        do_GET = do_HEAD = answer  # noqa: N815

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
        yield requests
        server.shutdown()
