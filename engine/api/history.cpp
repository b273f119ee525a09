#include "engine/api/history.h"

#include "engine/api/text.h"

#include <QHash>

namespace warplight {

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

bool isHarmlessError(int code) {
    enum {
        Unloading = 4,
        NotFound = 500,
        NotReady = 600,
        PeerAlreadyEnabled = 704,
        PeerNotEnabled = 705,
        AlreadyRegistered = 712
    };
    return QList<int>{Unloading, NotFound, NotReady, PeerAlreadyEnabled, PeerNotEnabled, AlreadyRegistered}.contains(
        code);
}

} // namespace warplight
