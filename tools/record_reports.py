"""Remake explorer/models/reports: python tools/record_reports.py [gpt2] [bert] [t5] [smollm2] [resnet50] [clinic]

Needs the `records` extra, and fetches 1.6 GB of weights from the Hugging Face hub. After a change to the rules of
findings, `python tools/record_reports.py findings` applies them to the stored summaries, and runs no model.
A report does not store its wiring or its loss, so a finding that rests on those needs the model to be run again.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
import transformers
from PIL import Image
from recording_inputs import BOOK_CREDIT, PHOTOGRAPHS_CREDIT, book, photographs

import explorer
from explorer.models.findings import findings_of

REPORTS = Path(__file__).parent.parent / "explorer" / "models" / "reports"
SEED = 0
PASSAGES, LENGTH = 64, 256  # a batch is one passage of so many tokens
HIDDEN = 0.15  # the share of tokens that BERT and T5 were trained to fill in
SPAN = 3  # T5's mean number of hidden tokens in a row
CROPS, SIDE = 10, 224  # of each photograph, and in pixels
IMAGENET_MEAN, IMAGENET_SPREAD = torch.tensor([0.485, 0.456, 0.406]), torch.tensor([0.229, 0.224, 0.225])
NO_LABEL = -100


class Inputs(NamedTuple):
    batches: list[dict[str, torch.Tensor]]
    description: str
    credit: str


class Source(NamedTuple):
    title: str
    hub_name: str
    revision: str
    loader: Any  # the Auto class of its task
    inputs: Callable[["Source"], Inputs]
    credit: str

    def tokenizer(self) -> Any:
        return transformers.AutoTokenizer.from_pretrained(self.hub_name, revision=self.revision)


def passages(tokenizer: Any, count: int = PASSAGES) -> torch.Tensor:
    tokens = tokenizer(book(), add_special_tokens=False, verbose=False).input_ids
    return torch.tensor(tokens[: count * LENGTH]).view(count, LENGTH)


def from_book(batches: list[dict[str, torch.Tensor]], task: str) -> Inputs:
    count = len(batches)
    read = f"The first {count * LENGTH:,} tokens of Alice’s Adventures in Wonderland, in {count} passages of {LENGTH}."
    return Inputs(batches, f"{read} {task}", BOOK_CREDIT)


def next_tokens(source: Source) -> Inputs:
    batches = [{"input_ids": row, "labels": row} for row in passages(source.tokenizer()).split(1)]
    return from_book(batches, "The loss is that of predicting each next token.")


def masked_tokens(source: Source) -> Inputs:
    tokenizer, random = source.tokenizer(), np.random.default_rng(SEED)
    batches = []
    for passage in passages(tokenizer).tolist():
        row = torch.tensor([[tokenizer.cls_token_id, *passage, tokenizer.sep_token_id]])
        is_hidden = torch.zeros_like(row, dtype=torch.bool)
        is_hidden[0, 1 + random.choice(LENGTH, round(HIDDEN * LENGTH), replace=False)] = True
        masked, labels = row.masked_fill(is_hidden, tokenizer.mask_token_id), row.masked_fill(~is_hidden, NO_LABEL)
        batches.append({"input_ids": masked, "labels": labels})
    return from_book(batches, f"{HIDDEN:.0%} of them are masked, and the loss is that of filling them in.")


def masked_spans(source: Source) -> Inputs:
    """The encoder reads a marker in place of each span, and the decoder writes out each marker and its span."""
    tokenizer, random = source.tokenizer(), np.random.default_rng(SEED)
    spans = round(HIDDEN * LENGTH / SPAN)
    stretch = LENGTH // spans  # each has one span, which touches no other
    batches = []
    for passage in passages(tokenizer, 2 * PASSAGES).tolist():  # twice the text, as the decoder sees so little of it
        read, written, end = [], [], 0
        for i in range(spans):
            marker = tokenizer.convert_tokens_to_ids(f"<extra_id_{i}>")
            start = i * stretch + int(random.integers(1, stretch - SPAN + 1))
            read += [*passage[end:start], marker]
            end = start + SPAN
            written += [marker, *passage[start:end]]
        read += [*passage[end:], tokenizer.eos_token_id]
        written += [tokenizer.eos_token_id]
        batches.append({"input_ids": torch.tensor([read]), "labels": torch.tensor([written])})
    decoded = sum(batch["labels"].numel() for batch in batches)
    task = f"{HIDDEN:.0%} of them are hidden, in spans of {SPAN}, and the loss is that of filling them in"
    return from_book(batches, f"{task}, so the decoder sees only {decoded:,} tokens.")


def crops(source: Source) -> Inputs:
    originals, random = photographs(), np.random.default_rng(SEED)

    def crop(image: Image.Image) -> torch.Tensor:
        side = random.uniform(0.4, 1) * min(image.size)
        left, top = (random.uniform(0, length - side) for length in image.size)
        square = image.resize((SIDE, SIDE), Image.Resampling.BICUBIC, (left, top, left + side, top + side))
        return ((torch.tensor(np.array(square)) / 255 - IMAGENET_MEAN) / IMAGENET_SPREAD).permute(2, 0, 1)

    batches = [{"pixel_values": torch.stack([crop(image) for image in originals])} for _ in range(CROPS)]
    description = (
        f"{CROPS} random square crops of each of {len(originals)} sample photographs, at {SIDE}×{SIDE}: a far narrower "
        "range than it was trained on. They have no labels, so the gradient is from a random one at the output."
    )
    return Inputs(batches, description, PHOTOGRAPHS_CREDIT)


SOURCES = {
    "gpt2": Source(
        "GPT-2",
        "openai-community/gpt2",
        "607a30d783dfa663caf39e06633721c8d4cfcd7e",
        transformers.AutoModelForCausalLM,
        next_tokens,
        "Radford et al. (2019), MIT licence",
    ),
    "bert": Source(
        "BERT",
        "google-bert/bert-base-uncased",
        "86b5e0934494bd15c9632b12f734a8a67f723594",
        transformers.AutoModelForMaskedLM,
        masked_tokens,
        "Devlin et al. (2018), Apache 2.0 licence",
    ),
    "t5": Source(
        "T5-small",
        "google-t5/t5-small",
        "df1b051c49625cf57a3d0d8d3863ed4d13564fe4",
        transformers.AutoModelForSeq2SeqLM,
        masked_spans,
        "Raffel et al. (2020), Apache 2.0 licence",
    ),
    "smollm2": Source(
        "SmolLM2",
        "HuggingFaceTB/SmolLM2-135M-Instruct",
        "12fd25f77366fa6b3b4b768ec3050bf629380bac",
        transformers.AutoModelForCausalLM,
        next_tokens,
        "Ben Allal et al. (2025), Apache 2.0 licence",
    ),
    "resnet50": Source(
        "ResNet-50",
        "microsoft/resnet-50",
        "34c2154c194f829b11125337b98c8f5f9965ff19",
        transformers.AutoModelForImageClassification,
        crops,
        "He et al. (2016), Apache 2.0 licence",
    ),
}


def trained(source: Source) -> tuple[torch.nn.Module, str]:
    model = source.loader.from_pretrained(source.hub_name, revision=source.revision, dtype=torch.float32)
    return model.eval(), source.hub_name


def untrained(source: Source) -> tuple[torch.nn.Module, str]:
    """Dropout is off, as in the trained one. A new batch norm has no statistics to use but the batch's."""
    configuration = transformers.AutoConfig.from_pretrained(source.hub_name, revision=source.revision)
    torch.manual_seed(SEED)
    model = source.loader.from_config(configuration, dtype=torch.float32).eval()
    norms = [module.train() for module in model.modules() if isinstance(module, torch.nn.BatchNorm2d)]
    description = f"{source.hub_name}, with random weights from transformers {transformers.__version__} (seed {SEED})"
    return model, description + (" and each batch’s own statistics in batch norm" if norms else "")


def record(name: str, folder: Path) -> None:
    source = SOURCES[name]
    inputs = source.inputs(source)
    loss = (lambda output: output.loss) if "labels" in inputs.batches[0] else None
    for state, build in (("trained", trained), ("untrained", untrained)):
        model, description = build(source)
        report = explorer.inspect(model, iter(inputs.batches), loss=loss)
        report.title = f"{source.title}, {state}"
        report.about = {
            "Model": description,
            "Revision": source.revision,
            "Inputs": inputs.description,
            "Credit": f"Model: {source.credit}. {inputs.credit}",
        }
        report.save(folder / f"{name}-{state}.json")
        print(report, flush=True)


def renew_findings(folder: Path) -> None:
    for path in folder.glob("*.json"):
        report = explorer.load_report(path)
        stored, moments = [*report.moments], report.moments
        for i, moment in enumerate(stored):
            moments[i] = moment._replace(findings=findings_of(moment.layers, moments[:i], moment.step))
        if moments != stored:
            report.save(path)


if __name__ == "__main__":
    known = [*SOURCES, "clinic", "findings"]
    chosen = [name.lower() for name in sys.argv[1:]] or [*SOURCES, "clinic"]
    if not set(chosen) <= set(known):
        sys.exit(f"The names are: {', '.join(known)}.")
    REPORTS.mkdir(exist_ok=True)
    for name in chosen:
        if name == "clinic":
            from clinic import record_clinic

            record_clinic(REPORTS)
        elif name == "findings":
            renew_findings(REPORTS)
        else:
            record(name, REPORTS)
