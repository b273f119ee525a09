#include "engine/api/history.h"

#include "engine/api/text.h"

#include <QHash>

namespace warplight {

// The driver knows no types. Floats are the best guess, and the viewer changes the type without changing the size.
BufferView Allocation::view() const {
    static const QHash<int, QString> typesBySize{
        {1, "unsigned char"}, {2, "unsigned short"}, {4, "float"}, {8, "double"}};
    const qint64 elementSize = element ? sizeOf(*element) : size % 4 == 0 && pitch % 4 == 0 ? 4 : 1;
    qint64 rowBytes = pitch ? pitch : size;
    if (element && shape.size() > 1 && shape.last() > 0 && size % (shape.last() * elementSize) == 0)
        rowBytes = shape.last() * elementSize;
    const QString rows = rowBytes != size ? QString("[%1]").arg(size / rowBytes) : QString();
    return {QString("*(%1%2(*)%3[%4])%5")
                .arg(onHost ? "" : "@global ", typesBySize.value(int(elementSize)), rows,
                     QString::number(rowBytes / elementSize), hexAddress(address)),
            element};
}

QString cudaErrorName(int code) {
    static const QHash<int, QString> names{{1, "InvalidValue"},
                                           {2, "MemoryAllocation"},
                                           {3, "InitializationError"},
                                           {9, "InvalidConfiguration"},
                                           {13, "InvalidSymbol"},
                                           {21, "InvalidMemcpyDirection"},
                                           {35, "InsufficientDriver"},
                                           {98, "InvalidDeviceFunction"},
                                           {100, "NoDevice"},
                                           {101, "InvalidDevice"},
                                           {200, "InvalidKernelImage"},
                                           {201, "DeviceUninitialized"},
                                           {209, "NoKernelImageForDevice"},
                                           {218, "InvalidPtx"},
                                           {222, "UnsupportedPtxVersion"},
                                           {400, "InvalidResourceHandle"},
                                           {700, "IllegalAddress"},
                                           {701, "LaunchOutOfResources"},
                                           {702, "LaunchTimeout"},
                                           {710, "Assert"},
                                           {714, "HardwareStackError"},
                                           {715, "IllegalInstruction"},
                                           {716, "MisalignedAddress"},
                                           {717, "InvalidAddressSpace"},
                                           {718, "InvalidPc"},
                                           {719, "LaunchFailure"},
                                           {720, "CooperativeLaunchTooLarge"},
                                           {801, "NotSupported"},
                                           {900, "StreamCaptureUnsupported"},
                                           {901, "StreamCaptureInvalidated"}};
    return names.contains(code) ? "cudaError" + names[code] : Tr::tr("error %1").arg(code);
}

} // namespace warplight
