#include "engine/api/standby.h"

#include "engine/api/text.h"
#include "engine/machine/tools.h"
#include "engine/protocol/mailbox.h"

#include <QFile>
#include <unistd.h>

namespace warplight {

QString becomeStandby(const QString& program, const QStringList& arguments) {
    const QString library = ownLibrary("agent");
    if (library.isEmpty() || !canBePreloaded(library))
        return Tr::tr("--standby needs Warplight's agent library, in a path without a space or a colon.");
    QStringList preloaded = qEnvironmentVariable("LD_PRELOAD").split(':', Qt::SkipEmptyParts);
    qputenv("LD_PRELOAD", QFile::encodeName((preloaded << library).join(':')));
    qputenv("ASAN_OPTIONS", agent::sanitizerOption + (':' + qgetenv("ASAN_OPTIONS")));
    qputenv(agent::standbyVariable, "1");
    qputenv(agent::generatedVariable, QFile::encodeName(generatedSourceFolder()));
    qputenv(agent::waitOnFaultVariable, "1");
    QByteArrayList words;
    for (const QString& word : QStringList{program} + arguments)
        words << QFile::encodeName(word);
    std::vector<char*> pointers;
    for (QByteArray& word : words)
        pointers.push_back(word.data());
    pointers.push_back(nullptr);
    execvp(pointers[0], pointers.data());
    return Tr::tr("Cannot run %1: %2.").arg(program, qt_error_string());
}

} // namespace warplight
