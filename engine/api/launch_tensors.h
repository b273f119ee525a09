#pragma once

#include "engine/api/history.h"

namespace warplight {

// A variable of Python's that holds, at this stop, memory which a launch was given.
struct PassedTensor {
    int argument = 0;            // From 1.
    bool isWholeArgument = true; // If not, the pointer lies within a structure.
    quint64 pointer = 0;
    QString name; // Empty if no variable was found, and then so is all below.
    Place frame;
    qint64 offset = 0;      // From its first element to the pointer, in elements.
    bool hasRivals = false; // Other variables hold the same memory.
    QString dtype;
    QString shape;
    QString strides;
    bool isContiguous = true;
    QString range;
    QString rangeError;
    BufferView view; // Without an expression if its elements cannot be drawn.
};

struct LaunchTensors {
    Launch launch;
    bool isLaunchGuessed = false; // The kernel in focus may be another launch of the same.
    bool hasMovedOn = false;      // Python may have given the memory to other tensors since.
    qint64 pointersLeftOut = 0;
    QList<PassedTensor> items;
};

struct LaunchTensorsRequest {
    using Answer = LaunchTensors;
    qint64 launch = 0;       // Its number. 0 stands for that of the stop, or else the last.
    bool withRanges = false; // They take a reading of all elements.
};

} // namespace warplight
