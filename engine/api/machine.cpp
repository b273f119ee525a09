#include "engine/api/machine.h"

#include "engine/api/arguments.h"
#include "engine/api/text.h"

#include <QSettings>
#include <QUrl>

namespace warplight {

QString Machine::problem() const {
    if (!command.isEmpty()) {
        const Result<QStringList> words = splitArguments(command);
        return words && words->isEmpty() ? Tr::tr("The command is empty.") : words.error();
    }
    const QUrl url(listens() ? "tls://" + address : address, QUrl::StrictMode);
    const bool isPlain = url.isValid() && !url.host().isEmpty() && url.path().size() <= 1 && url.password().isEmpty() &&
                         !url.hasQuery() && !url.hasFragment() && url.port() != 0 &&
                         (!listens() || url.userName().isEmpty());
    return isLocal() || isPlain ? QString()
                                : Tr::tr("“%1” is neither ssh://[USER@]HOST[:PORT] nor HOST[:PORT].").arg(address);
}

QList<Machine> Machine::saved() {
    QList<Machine> machines;
    for (const QVariant& entry : QSettings().value("connections-1").toList()) {
        const QVariantMap map = entry.toMap();
        machines << Machine{map["name"].toString(),    map["address"].toString(), map["command"].toString(),
                            map["keyFile"].toString(), map["monitor"].toString(), map.value("syncs", true).toBool()};
    }
    return machines;
}

void Machine::save(const QList<Machine>& machines) {
    QVariantList entries;
    for (const Machine& machine : machines)
        entries << QVariantMap{{"name", machine.name},       {"address", machine.address}, {"command", machine.command},
                               {"keyFile", machine.keyFile}, {"monitor", machine.monitor}, {"syncs", machine.syncs}};
    QSettings().setValue("connections-1", entries);
}

Result<Machine> Machine::named(const QString& name) {
    for (const Machine& machine : QList{Machine{}} + saved())
        if (machine.name == name)
            return machine;
    return Error{Tr::tr("There is no connection named “%1”. Add it in the project's properties.").arg(name)};
}

} // namespace warplight
