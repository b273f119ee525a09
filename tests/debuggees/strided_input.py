"""A permuted view goes to a kernel that takes its input for dense. Every access stays inside the buffer."""

import cupy
import numpy
import torch

SOURCE = r"""extern "C" __global__
void apply_gain(const float* image, const float* gain, float* out, int plane) {
    int i = blockIdx.y * plane + blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = image[i] * gain[blockIdx.y];
}"""
kernel = cupy.RawKernel(SOURCE, "apply_gain")


def address(tensor):
    return numpy.uint64(tensor.data_ptr())


def apply_gain(image, gain):
    channels, height, width = image.shape
    out = torch.empty(channels, height, width, device="cuda")
    plane = height * width
    kernel((plane // 256, channels), (256,), (address(image), address(gain), address(out), numpy.int32(plane)))
    return out  # LAUNCHED


torch.manual_seed(0)
decoded = torch.rand(64, 64, 3).cuda()
image = decoded.permute(2, 0, 1)
gain = torch.tensor([0.5, 1.0, 2.0], device="cuda")
bad = int((apply_gain(image, gain).cpu() != (image * gain[:, None, None]).cpu()).sum())
print(f"{bad} of {image.numel()} pixels differ from the reference")
