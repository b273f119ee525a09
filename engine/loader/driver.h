#pragma once

#include "engine/protocol/loader.h"

#include <cuda.h>
#include <exception>

// The loader has to start on a machine without the driver, so it looks each function up: DRIVER(cuInit)(0).
// cuda.h turns the name into that of the current version.
#define DRIVER(NAME) WARPLIGHT_DRIVER_VERSION(NAME)
#define WARPLIGHT_DRIVER_VERSION(NAME) (reinterpret_cast<decltype(NAME)*>(::warplight::loader::driverFunction(#NAME)))

namespace warplight::loader {

using agent::LoaderState;

// Why the launch cannot run.
struct Obstacle : std::exception {
    explicit Obstacle(LoaderState kind, uint64_t number = 0) : state(kind), detail(number) {}

    LoaderState state;
    uint64_t detail;
};

// These throw an Obstacle.
void* driverFunction(const char* name);
void require(CUresult status);

} // namespace warplight::loader
