"""Finding, converting and storing a model."""

import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from safetensors.numpy import load_file, save_file

from collolint.context.masked_model import Gap, MaskedModel
from collolint.errors import CollolintError

GAP = Gap("we ", " a [MASK].", ("made", "did", "go"))
SCRIPT = """
import sys
from collolint.context.masked_model import Gap, MaskedModel
from collolint.errors import CollolintError

try:
    model = MaskedModel.load(sys.argv[1] or None, lambda task, share: print(task, share))
except CollolintError as error:
    sys.exit(str(error))
print(model.fingerprint, model.score([Gap("we ", " it.", ("made",))]))
"""


def load_in_new_process(source, first=""):
    command = [sys.executable, "-c", first + SCRIPT, str(source)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def load(folder):
    """Return the scores, the fingerprint, and the shares of progress that were reported."""
    shares = []
    model = MaskedModel.load(str(folder), lambda _, share: shares.append(share), use_cache=False)
    return model.score([GAP]), model.fingerprint, shares


def stored_files(pattern="*.model"):
    return list(Path(os.environ["XDG_CACHE_HOME"], "collolint/context-models").glob(pattern))


def edit_weights(folder, edit):
    path = folder / "model.safetensors"
    save_file(edit({name: array.copy() for name, array in load_file(path).items()}), path)


def test_a_model_is_converted_once_with_progress(tiny_bert):
    scores, fingerprint, shares = load(tiny_bert)
    assert scores[0].pieces == (1, 1, 2)
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)
    assert load(tiny_bert) == (scores, fingerprint, [])


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-100],
        lambda data: data[:-999] + bytes([data[-999] ^ 1]) + data[-998:],
    ],
)
def test_a_damaged_copy_is_rebuilt(tiny_bert, damage):
    first = load(tiny_bert)
    [path] = stored_files()
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    path.with_name(f".{path.name}.0000.tmp").write_bytes(b"left by a killed process")
    assert load(tiny_bert) == first
    assert path.read_bytes() == whole
    assert not stored_files(".*.tmp")


def test_a_changed_folder_is_converted_again(tiny_bert):
    scores, fingerprint, _ = load(tiny_bert)
    edit_weights(tiny_bert, lambda weights: {k: (-v).astype("f2") for k, v in weights.items()})
    new_scores, new_fingerprint, _ = load(tiny_bert)
    assert new_scores != scores
    assert new_fingerprint != fingerprint
    assert len(stored_files()) == 1


def test_a_cache_that_cannot_be_written_changes_nothing(tiny_bert, monkeypatch):
    expected = load(tiny_bert)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tiny_bert / "config.json"))
    assert load(tiny_bert) == expected


def test_processes_that_start_together_convert_once(tiny_bert):
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(load_in_new_process, [tiny_bert] * 3))
    assert [run.returncode for run in runs] == [0, 0, 0]
    assert len({run.stdout.splitlines()[-1] for run in runs}) == 1
    assert sum(" 1.0\n" in run.stdout for run in runs) == 1


def test_a_hub_model_is_downloaded_once(hub):
    first = load_in_new_process("tiny/bert")
    assert "Downloading tiny/bert 1" in first.stdout
    assert first.stderr == ""
    assert all(path.startswith("/tiny/bert/") and "agent/" not in who for path, who in hub)
    hub.clear()
    stored_files()[0].write_bytes(b"damaged")
    rebuilt = load_in_new_process("tiny/bert")
    shutil.rmtree(os.environ["HF_HOME"])
    stored = load_in_new_process("tiny/bert")
    assert first.stdout.endswith(stored.stdout)
    assert rebuilt.stdout.endswith(stored.stdout)
    assert "Scores" in stored.stdout
    assert hub == []


def test_the_default_model_works_offline_and_leaves_no_device_id(hub, roberta_cache, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(roberta_cache))
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    assert load_in_new_process("").returncode == 0
    assert hub == []
    assert [path.name for path in roberta_cache.iterdir()] == ["collolint"]


def test_a_model_that_the_hub_lacks_says_what_to_do(hub):
    [message] = load_in_new_process("tiny/absent").stderr.splitlines()
    assert "cannot download config.json of the context model tiny/absent" in message
    assert "context_model setting" in message


@pytest.mark.parametrize("module", ["onnxruntime", "onnx"])
def test_a_missing_extra_is_named(tiny_bert, module):
    run = load_in_new_process(tiny_bert, f"import sys; sys.modules[{module!r}] = None")
    [message] = run.stderr.splitlines()
    assert 'pip install ".[context]"' in message


@pytest.mark.parametrize("name", ["./absent", "/no/such/folder", "a/b/c", "", __file__])
def test_a_missing_folder_is_not_sought_on_the_hub(name):
    with pytest.raises(CollolintError, match="no such folder"):
        load(name)


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_truncated_or_missing_file_is_named(tiny_bert, name):
    path = tiny_bert / name
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(CollolintError, match=f"{name}: cannot be read"):
        load(tiny_bert)
    path.unlink()
    with pytest.raises(CollolintError, match=f"has no {name};"):
        load(tiny_bert)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"model_type": "gpt2"}, "'gpt2', not RoBERTa or BERT"),
        ({"hidden_act": "relu"}, "hidden_act is 'relu'"),
        ({"num_hidden_layers": 3}, "it has no 'encoder.layer.2"),
        ({"num_attention_heads": 5}, "cannot convert"),
    ],
)
def test_another_kind_of_model_is_refused(tiny_bert, change, cause):
    path = tiny_bert / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(CollolintError, match=cause):
        load(tiny_bert)
    assert not stored_files()


def test_a_model_without_a_vocabulary_head_is_refused(tiny_bert):
    edit_weights(tiny_bert, lambda weights: {k: v for k, v in weights.items() if "cls" not in k})
    with pytest.raises(CollolintError, match="not a masked language model"):
        load(tiny_bert)
