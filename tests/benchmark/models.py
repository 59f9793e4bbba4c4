import gzip
import multiprocessing
import re
import statistics
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext

import psutil
import torch
from harness import COMMAND, ROOT
from torch import nn
from transformers import GPT2Config, GPT2LMHeadModel

import explorer
from explorer.learning.datasets import digits

from .report import report

SMALL_GPT2 = {"n_layer": 4, "n_embd": 128, "n_head": 4, "vocab_size": 256, "bos_token_id": 0, "eos_token_id": 0}


def measure(browser, folder):
    torch.set_num_threads(1)
    torch.manual_seed(0)
    inspecting_gpt2()
    inspecting("a small CNN", small_cnn(), (256, 1, 8, 8), passes=20)
    inspecting("a small LSTM", LastState(8, 32), (32, 50, 8), passes=10)
    inspecting("an LSTM of width 256", LastState(64, 256), (32, 100, 64), passes=1)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:  # where no freed memory hides growth
        few, many = fresh.submit(megabytes_while_inspecting).result()
    report("memory after ten times the batches", many / few, "×", "≤", 1.05, f"{few:.0f} MB, then {many:.0f} MB")
    watching("4×32 ReLU on the digits", *small_classifier(), steps=1000)
    watching("the same with ReLU in place", *small_classifier(inplace=True), steps=1000)
    watching("a small GPT-2", *small_transformer(), steps=50)
    page_size(folder)


def page_size(folder):
    """The one-file export carries every report, where a site's page loads only the pair on show."""
    subprocess.run([*COMMAND, "export", "models.html", "--view", "models"], cwd=folder, check=True, capture_output=True)
    page = (folder / "models.html").read_bytes()
    without = re.sub(rb'<script type="application/json" id="result-\d+">[^<]*</script>', b"", page)
    for path in ROOT.glob("explorer/models/reports/*.json"):
        title = f'"{explorer.load_report(path).title}"'.encode()
        assert page.count(title) > without.count(title), f"The page lacks {path.name}."
    whole, bare = (len(gzip.compress(each, 6)) / 1000 for each in (page, without))
    report("what the recorded reports add to their page, gzipped", whole - bare, " KB", "≤", 300, f"of {whole:.0f} KB")


def compare(ours, plain, repeats):
    """The median ratio of processor times, taken in turns after a turn to warm up, and the times in words."""

    def seconds(call):
        began = time.process_time()
        call()
        return time.process_time() - began

    pairs = [(seconds(ours), seconds(plain)) for _ in range(1 + repeats)][1:]
    detail = "{:.2f} s against {:.2f} s".format(*map(statistics.median, zip(*pairs, strict=True)))
    return statistics.median(a / b for a, b in pairs), detail


def text(model, *shape):
    tokens = torch.randint(model.config.vocab_size, shape)
    return {"input_ids": tokens, "labels": tokens}


def inspecting_gpt2():
    model = GPT2LMHeadModel(GPT2Config()).eval()
    batch = text(model, 1, 512)

    def ours():
        layers = explorer.inspect(model, batch, loss=lambda output: output.loss).layers
        assert [layer.gradient > 0 for layer in layers] == [True] * 12

    def plain():
        model(**batch).loss.backward()
        model.zero_grad()

    ratio, detail = compare(ours, plain, 3)
    report("inspecting GPT-2 beside a forward and backward pass", ratio, "×", "≤", 2, detail)


def small_cnn():
    layers = nn.Conv2d(1, 8, 3, padding=1), nn.ReLU(), nn.MaxPool2d(2), nn.Conv2d(8, 16, 3, padding=1), nn.ReLU()
    return nn.Sequential(*layers, nn.Flatten(), nn.Linear(16 * 4 * 4, 10))


class LastState(nn.Module):
    """Classifies a sequence by a two-layer LSTM's last state."""

    def __init__(self, features, width):
        super().__init__()
        self.lstm, self.head = nn.LSTM(features, width, 2, batch_first=True), nn.Linear(width, 10)

    def forward(self, x):
        return self.head(self.lstm(x)[0][:, -1])


def inspecting(name, model, shape, passes):
    """A short pass is made several times in each turn, so that neither side is timed in the other's cold caches."""
    x, y = torch.randn(shape), torch.randint(10, shape[:1])

    def ours():
        for _ in range(passes):
            assert all(each.gradient for each in explorer.inspect(model, (x, y), nn.functional.cross_entropy).layers)

    def plain():
        for _ in range(passes):
            nn.functional.cross_entropy(model(x), y).backward()
            model.zero_grad()

    ratio, detail = compare(ours, plain, 5)
    report(f"inspecting {name} beside a forward and backward pass", ratio, "×", "≤", 2, f"{detail} for {passes}")


def megabytes_while_inspecting(few=20):
    """The most that is resident between batches, over a few and over ten times as many. Each makes 2 MB of inputs."""
    torch.set_num_threads(1)
    model, resident = GPT2LMHeadModel(GPT2Config(**SMALL_GPT2)).eval(), []

    def batches():
        for _ in range(10 * few):
            yield text(model, 4, 64)
            resident.append(psutil.Process().memory_info().rss / 1e6)

    assert explorer.inspect(model, batches()).layers[0].inputs == 10 * few * 4 * 64
    return max(resident[:few]), max(resident)


def small_classifier(inplace=False):
    """Its steps are so short that any fixed cost shows."""
    data = digits()
    x, y = torch.tensor(data.x_train).float(), torch.tensor(data.y_train).long()
    hidden = [part for inputs in (data.inputs, 32, 32, 32) for part in (nn.Linear(inputs, 32), nn.ReLU(inplace))]
    model = nn.Sequential(*hidden, nn.Linear(32, data.outputs))

    def loss():
        batch = torch.randint(len(y), (32,))
        return nn.functional.cross_entropy(model(x[batch]), y[batch])

    return model, loss


def small_transformer():
    model = GPT2LMHeadModel(GPT2Config(**SMALL_GPT2))
    return model, lambda: model(**text(model, 2, 64)).loss


def watching(name, model, loss, steps, every=50):
    optimiser = torch.optim.SGD(model.parameters(), lr=0.01)

    def train(context):
        with context as watched:
            for _ in range(steps):
                optimiser.zero_grad()
                loss().backward()
                optimiser.step()
        assert watched is None or len(watched.moments) == steps // every

    ratio, detail = compare(lambda: train(explorer.watch(model, every=every)), lambda: train(nullcontext()), 15)
    report(f"watching every {every}th step of {name}", ratio, "×", "≤", 1.1, detail)
