#pragma once

#include <QCoreApplication>
#include <QString>

namespace warplight {

// The translation context of code that is not a QObject.
class Tr {
    Q_DECLARE_TR_FUNCTIONS(warplight::Tr)
};

inline QString hexAddress(quint64 address) {
    return "0x" + QString::number(address, 16);
}

} // namespace warplight
