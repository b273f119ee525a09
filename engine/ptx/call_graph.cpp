#include "engine/ptx/call_graph.h"

#include <QRegularExpression>

namespace warplight::ptx {

CallGraph::CallGraph(const QByteArrayList& lines) {
    static const QRegularExpression header(R"(\.(entry|func)\s+(?:\([^)]*\)\s*)?([\w$]+))");
    static const QRegularExpression name(R"((?<![\w$%.])[A-Za-z_$][\w$]*)");
    QByteArray current;
    bool inCall = false;
    for (qsizetype i = 0; i < lines.size() && !lines[i].startsWith(".section"); ++i) {
        const QByteArray& line = lines[i];
        if (line.startsWith('.') && (line.contains(".entry") || line.contains(".func"))) {
            const QRegularExpressionMatch match = header.match(QString::fromLatin1(line.left(1 << 16)));
            starts_[i] = current = match.captured(2).toLatin1();
            if (match.captured(1) == "entry")
                kernels_ << current;
        }
        // A call may span lines, and a function whose address is taken may be called from wherever that goes.
        inCall |= line.startsWith("call") || line.contains(" call");
        if (inCall || (line.startsWith("mov.") && line.contains(", _")) || line.contains("sust."))
            for (const QRegularExpressionMatch& match : name.globalMatch(QString::fromLatin1(line)))
                callers_[match.captured().toLatin1()] << current;
        inCall &= !line.endsWith(';');
    }
}

QByteArray CallGraph::functionAt(qsizetype position) const {
    const auto next = starts_.upperBound(position);
    return next == starts_.begin() ? QByteArray() : *std::prev(next);
}

QSet<QByteArray> CallGraph::kernelsReaching(const QByteArray& function) const {
    QSet<QByteArray> reached{function};
    for (QByteArrayList open{function}; !open.isEmpty();)
        for (const QByteArray& caller : callers_.value(open.takeLast()))
            if (!reached.contains(caller))
                reached << open.emplace_back(caller);
    return reached & kernels_;
}

} // namespace warplight::ptx
