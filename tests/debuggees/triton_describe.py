"""Describes a kernel of triton_values.py without a GPU. Usage: triton_describe.py HOOKS KERNEL TYPE DESCRIPTION"""

import json
import runpy
import sys

import triton
import triton_values
from triton.backends.compiler import GPUTarget

hooks, name, element, path = sys.argv[1:]
kernel = getattr(triton_values, name)
constants = {"BLOCK": 1024 if name == "softmax" else 64, "DEPTH": 32, "WIDTH": 64}
constants = {key: value for key, value in constants.items() if key in kernel.arg_names}
signature = {
    key: "constexpr" if key in constants else "*" + element if key.endswith("_ptr") else "i32"
    for key in kernel.arg_names
}
compiled = triton.compile(triton.compiler.ASTSource(kernel, signature, constants), GPUTarget("cuda", 90, 32))
values = runpy.run_path(hooks + "/warplight_triton_values.py")
described = values["Kernel"](compiled.src, compiled.metadata._asdict(), compiled.metadata.shared)
with open(path, "w") as file:
    json.dump(values["describe"](described, 90), file)
