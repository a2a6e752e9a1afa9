"""A retriever as a new site has it, and the plain questions that the tests and the bench ask."""

import json
from pathlib import Path

from src.base import shipped
from src.learning.evidence import build_retrieval_files, question_files
from src.retrieval import GLOSSARY_FILE, Retriever


def retriever_of(entries, glossary=None):
    files = build_retrieval_files(entries, []) | question_files(entries, {})
    files[GLOSSARY_FILE] = shipped.GLOSSARY.read_bytes() if glossary is None else glossary.encode()
    return Retriever(files.__getitem__, files)


def plain_questions(site):
    """Model-written and model-labelled. No `doc_ids` means that the site has no answer."""
    lines = Path(__file__).with_name("plain_questions.jsonl").read_text("utf-8").splitlines()
    return [row for row in map(json.loads, lines) if row["site"] == site]
