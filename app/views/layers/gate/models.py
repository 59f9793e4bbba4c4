"""Which well-known model uses which activation, as its own config.json has it."""

from typing import NamedTuple


class Model(NamedTuple):
    name: str
    source: str  # its publisher and repository
    key: str
    value: str
    unit: str
    gated: bool = False
    widths: tuple[int, int] | None = None  # into its block and inside it, where the file gives both


MODELS = [
    Model("ResNet-50", "microsoft/resnet-50", "hidden_act", "relu", "relu"),
    Model("BERT", "google-bert/bert-base-uncased", "hidden_act", "gelu", "gelu", widths=(768, 3072)),
    Model("GPT-2", "openai-community/gpt2", "activation_function", "gelu_new", "gelu_tanh"),
    Model("Whisper", "openai/whisper-small", "activation_function", "gelu", "gelu", widths=(768, 3072)),
    Model("FLAN-T5", "google/flan-t5-base", "feed_forward_proj", "gated-gelu", "gelu", True, (768, 2048)),
    # Its model_type is llama, whose block is always gated.
    Model("SmolLM2", "HuggingFaceTB/SmolLM2-135M-Instruct", "hidden_act", "silu", "silu", True, (576, 1536)),
]
