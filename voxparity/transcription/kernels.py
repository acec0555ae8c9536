"""Makes a model faster on a CPU, at the same precision."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any


def tune_for_cpu(model: Any) -> None:
    if model.device.type != "cpu":
        return
    _use_onednn(model)
    if model.config.model_type == "whisper":
        encoder = model.get_encoder()
        encoder.forward = _clip_by_clip(encoder.forward)


def _use_onednn(model: Any) -> None:
    """Send linear layers through the oneDNN kernel of PyTorch's compiler, which beats the default on AMD."""
    import torch

    if not hasattr(torch.ops.mkldnn, "_linear_pointwise"):
        return
    for layer in model.modules():
        if type(layer) is torch.nn.Linear and layer.weight.dtype == torch.float32:
            layer.forward = partial(_linear, torch.ops.mkldnn._linear_pointwise, layer)


def _linear(kernel: Any, layer: Any, inputs: Any) -> Any:
    return kernel(inputs, layer.weight, layer.bias, "none", [], "")


def _clip_by_clip(encode: Callable[..., Any]) -> Callable[..., Any]:
    """One clip's activations stay in the cache, and a batch's do not: only the decoder gains from batches."""
    import torch

    @wraps(encode)
    def encode_each(input_features: Any, attention_mask: Any = None, **options: Any) -> Any:
        outputs = [encode(features, **options) for features in input_features.split(1)]
        return type(outputs[0])(last_hidden_state=torch.cat([output.last_hidden_state for output in outputs]))

    return encode_each
