"""Compiles a description that warplight_triton_values.py has written. Usage: python THIS DESCRIPTION PTX"""

from __future__ import annotations

import json
import os
import re
import sys
from pathlib import Path
from typing import Any

WARP_SIZE = 32
MOST_STATIC_SHARED = 48 << 10


def with_room_in_shared_memory(ptx: str, size: int) -> str:
    """The launch asks only for what the program's own kernel needs."""
    if size > MOST_STATIC_SHARED:
        raise ValueError("its values need more shared memory than its launch has")
    return re.sub(r"\.extern \.shared .* global_smem\[\];", f".shared .align 1024 .b8 global_smem[{size}];", ptx)


def ptx_of(description: dict[str, Any], ir_file: Path) -> str:
    from triton._C.libtriton import ir
    from triton.backends.compiler import GPUTarget, Language
    from triton.compiler.compiler import make_backend

    backend = make_backend(GPUTarget("cuda", description["architecture"], WARP_SIZE))
    # A pipeline would mix the rounds of a loop.
    options = backend.parse_options(description["options"] | {"num_stages": 1})
    context = ir.context()
    ir.load_dialects(context)
    backend.load_dialects(context)
    ir_file.write_text(description["ir"])
    code = ir.parse_mlir_module(str(ir_file), context)
    code.context = context
    stages: dict[str, Any] = {}
    backend.add_stages(stages, options, Language.TRITON)
    metadata: dict[str, Any] = {}
    for stage in ("ttir", "ttgir", "llir", "ptx"):
        code = stages[stage](code, metadata)
    fits = metadata["shared"] <= description["shared_size"]
    return str(code) if fits else with_room_in_shared_memory(code, metadata["shared"])


def main() -> None:
    file = Path(sys.argv[1])
    description = json.loads(file.read_bytes())
    sys.path[:] = description["path"]
    os.environ.update(description["environment"])
    Path(sys.argv[2]).write_text(ptx_of(description, file.with_suffix(".ttir")))


if __name__ == "__main__":
    main()
