#include "engine/python/hooks.h"

#include "engine/api/write_file.h"
#include "engine/gdb/frames.h"

#include <QDir>

namespace warplight::python {

void HooksFolder::setBreakpoints(const QList<Breakpoint>& breakpoints) {
    QStringList fields;
    for (const Breakpoint& each : breakpoints)
        if (each.enabled && each.mayBePythons())
            fields << QString::number(each.id) << QDir::cleanPath(each.subject) << QString::number(each.line)
                   << each.condition;
    if (!fields.isEmpty())
        fields.prepend("warplight: " + Tr::tr("This process cannot stop at a Python line, since it was forked after "
                                              "CUDA had started. For a DataLoader, set num_workers to 0."));
    const QByteArray contents = fields.replaceInStrings(QString(QChar(0)), " ").join(QChar(0)).toUtf8();
    if (contents != written_)
        writeFile(folder_.filePath("breakpoints"), contents);
    written_ = contents;
}

std::optional<Message> Message::parse(const QByteArray& bytes) {
    constexpr qsizetype headFields = 3;
    constexpr qsizetype frameFields = 4;
    static const QStringList kinds{"bound", "line", "step", "uncaught", "test"};
    const QStringList fields = QString::fromUtf8(bytes).split(QChar(0));
    if (fields.size() % frameFields != headFields || !kinds.contains(fields[0]))
        return std::nullopt;
    Message message{.kind = Kind(kinds.indexOf(fields[0])), .text = fields[2]};
    for (const QString& id : fields[1].split(' ', Qt::SkipEmptyParts))
        message.ids << id.toInt();
    for (qsizetype at = headFields; at < fields.size() && message.frames.size() < maxFrames; at += frameFields) {
        Frame frame = pythonFrameAt({fields[at], fields[at + 1], fields[at + 2].toInt()});
        frame.pc = fields[at + 3].toULongLong();
        message.frames << frame;
    }
    return message;
}

} // namespace warplight::python
