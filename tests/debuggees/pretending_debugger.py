#!/usr/bin/env python3
"""The real cuda-gdb, but after a SIGTRAP it claims that grid 7 runs on each of the stand-in driver's two devices.

The GPU's global memory is the host's.
"""

import os
import re
import subprocess
import sys
import threading

KERNEL = 'row={kernel="1%d",device="%d",grid="7",invocation="fill(out=0x1)",gridDim="(4,1,1)",blockDim="(256,1,1)"}'
KERNELS = "InfoCudaKernelsTable={body=[" + ",".join(KERNEL % (device, device) for device in (0, 1)) + "]}"
FOCUS = 'CudaFocus={device="0",sm="0",warp="0",lane="0",kernel="%s",blockIdx="%s",threadIdx="%s"}'

debugger = subprocess.Popen([os.environ["PRETENDED_DEBUGGER"], *sys.argv[1:]], stdin=-1, stdout=-1, text=True)
answers = {}
focus = None


def pretend(command):
    global focus
    wanted = re.search(r'^-cuda-focus-switch "kernel (\d+) block (\S+) thread (\S+)"', command)
    if wanted:
        focus = wanted.groups()
    if command.startswith("-cuda-info-kernels"):
        return "^done," + KERNELS
    if command.startswith("-cuda-focus-query"):
        return "^done," + FOCUS % focus
    return "^done" if command.startswith("-cuda-focus-switch") else None


def forward_commands():
    for line in sys.stdin:
        token, command = re.match(r"(\d*)(.*)", line).groups()
        answer = pretend(command) if focus else None
        if answer:
            # The debugger's reply to a harmless command keeps the answer in its turn.
            answers[token] = answer
            command = "-gdb-show confirm"
        print(token + command.replace("@global ", ""), file=debugger.stdin, flush=True)
    debugger.stdin.close()


threading.Thread(target=forward_commands, daemon=True).start()
for line in debugger.stdout:
    if line.startswith("*stopped"):
        focus = ("10", "(0,0,0)", "(0,0,0)") if 'signal-name="SIGTRAP"' in line else None
    token = re.match(r"\d*", line)[0]
    print(token + answers.pop(token) if token in answers else line.rstrip("\n"), flush=True)
