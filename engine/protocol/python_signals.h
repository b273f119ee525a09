#pragma once

// The real-time signals of engine/python/hooks.h.
namespace warplight::python {

constexpr int reloadSignal = 61;
constexpr int messageSignal = 62;

} // namespace warplight::python
