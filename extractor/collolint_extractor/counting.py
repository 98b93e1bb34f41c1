"""Count the typed pairs of one shard of a corpus into Parquet files."""

from pathlib import Path

import numpy as np
import polars as pl

from collolint.analysis.analyser import Analyser, Analysis, batches
from collolint.analysis.tokens import Shape
from collolint.model.smadja import WINDOW
from collolint.model.words import UNKNOWN


def count_shard(masked: str, analyser: Analyser, stem: Path) -> int:
    """Write `stem`.pairs and `stem`.words, and return the number of words read."""
    pairs, spellings, words = [], [], 0
    for _, text in batches(masked):
        analysis = analyser.analyse(text)
        words += int(np.count_nonzero(analysis.shape != Shape.PUNCTUATION))
        found, spelled = _pair_rows(analysis, analyser)
        pairs.append(found)
        spellings.append(spelled)
    counts = pl.concat(pairs).group_by(pl.all()).len("count")
    counts.write_parquet(stem.with_suffix(".pairs"), compression="lz4")
    pl.concat(spellings).unique("key").write_parquet(stem.with_suffix(".words"))
    return words


def _pair_rows(analysis: Analysis, analyser: Analyser) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the pairs by word key, and the spelling of each key that the lexicon lacks."""
    pairs, lemma, lexicon = analysis.pairs, analysis.lemma, analyser.lexicon
    key = np.where(lemma == UNKNOWN, analysis.tokens.key, lexicon.words.keys[lemma])
    rows = pl.DataFrame(
        {
            "relation": pairs.relation.astype(np.uint8),
            "link": lexicon.links[lemma[pairs.link]] * (pairs.link >= 0),
            "first": key[pairs.first],
            "second": key[pairs.second],
            "distance": pairs.distance.astype(np.int8),
        }
    )
    members = np.concatenate([pairs.first, pairs.second])
    unknown = members[lemma[members] == UNKNOWN]
    keys, where = np.unique(key[unknown], return_index=True)
    words = pl.Series(analysis.tokens.spellings(unknown[where]), dtype=pl.String)
    return rows.filter(pl.col("distance").abs() <= WINDOW), pl.DataFrame(
        {"key": keys, "word": words}
    )
