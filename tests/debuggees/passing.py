"""Passes arrays to a kernel of the stand-in driver. Usage: passing.py numpy|torch|cupy look|raise|trap|many|crowded"""

import ctypes
import signal
import sys
import types

import numpy

MORE_PARAMETERS = 4
# fill(Call, const float*, const float*, float*, long)
MANGLED = b"_Z4fill4CallPKfS1_Pfl"

driver = ctypes.CDLL("libcuda.so.1")
driver.cuInit(0)
module = ctypes.c_void_p()
driver.cuModuleLoadData(ctypes.byref(module), b".version 8.0\n.target sm_90\n.address_size 64\n")
kernel = ctypes.c_void_p()
driver.cuModuleGetFunction(ctypes.byref(kernel), module, MANGLED)
library, mode = sys.argv[1:]


def counting(*shape):
    """An array of the library's in the driver's memory, which holds 0, 1, 2 and so on."""
    count = int(numpy.prod(shape))
    cell = ctypes.c_void_p()
    driver.cuMemAlloc_v2(ctypes.byref(cell), ctypes.c_size_t(4 * count))
    array = numpy.ctypeslib.as_array((ctypes.c_float * count).from_address(cell.value))
    array[:] = numpy.arange(count)
    if library == "torch":
        import torch

        return torch.from_numpy(array).reshape(shape)
    if library == "cupy":
        import cupy

        memory = cupy.cuda.UnownedMemory(cell.value, 4 * count, None, 0)
        return cupy.ndarray(shape, "float32", cupy.cuda.MemoryPointer(memory, 0))
    return array.reshape(shape)


def address_of(array):
    if library == "torch":
        return array.data_ptr()
    return array.data.ptr if library == "cupy" else array.ctypes.data


@ctypes.CFUNCTYPE(None)
def kernels_work():
    if mode == "trap":
        signal.raise_signal(signal.SIGTRAP)


def launch(within, *words):
    call = (ctypes.c_void_p * 2)(ctypes.cast(kernels_work, ctypes.c_void_p), within)
    arguments = [call, *map(ctypes.c_uint64, words)]
    pointers = (ctypes.c_void_p * (1 + MORE_PARAMETERS))(*map(ctypes.addressof, arguments))
    driver.cuLaunchKernel(kernel, 4, 1, 1, 256, 1, 1, 0, None, pointers, None)
    driver.cuStreamSynchronize(None)


def model_with(weight):
    if library != "torch":
        return types.SimpleNamespace(layers=[types.SimpleNamespace(weight=weight)])
    import torch

    model = torch.nn.Module()
    model.layers = torch.nn.ModuleList([torch.nn.Module()])
    model.layers[0].weight = torch.nn.Parameter(weight)
    return model


def apply_gain(image, batch):
    third = address_of(batch["gain"]) + 8
    launch(address_of(model.layers[0].weight), address_of(image), third, address_of(counting(7)), 12)  # LAUNCH
    if mode == "raise":
        raise ValueError("wrong result")
    return image  # INSIDE


model = model_with(counting(2, 5))
decoded = counting(2, 4, 3)
turned = decoded.permute(2, 0, 1) if library == "torch" else decoded.transpose(2, 0, 1)
if mode == "crowded":
    crowd = [[{"item": [row, column]} for column in range(300)] for row in range(300)]
if mode == "crowded" and library == "torch":
    import torch

    transformer = torch.nn.TransformerEncoder(torch.nn.TransformerEncoderLayer(8, 2, 8, batch_first=True), 96)
apply_gain(turned, {"gain": counting(3)})
for _ in range(9000 if mode == "many" else 0):
    launch(None, 1, 2, 3, 4)
refused = driver.standInRefusedParameters()
print(refused)  # OUTSIDE
