#pragma once

#include <QByteArrayList>
#include <QHash>
#include <QMap>
#include <QSet>

namespace warplight::ptx {

// Which functions of a module name which others.
class CallGraph {
public:
    explicit CallGraph(const QByteArrayList& lines);

    QByteArray functionAt(qsizetype position) const;
    // Those that are the function, or can come to it. "sust" stands for any write to a surface.
    QSet<QByteArray> kernelsReaching(const QByteArray& function) const;

private:
    QMap<qsizetype, QByteArray> starts_;
    QSet<QByteArray> kernels_;
    QHash<QByteArray, QSet<QByteArray>> callers_;
};

} // namespace warplight::ptx
