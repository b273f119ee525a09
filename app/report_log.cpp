#include "app/report_log.h"

#include "app/report_stacks.h"
#include "engine/project/findings_json.h"

#include <QJsonObject>
#include <QThreadPool>

namespace warplight {
namespace {

QJsonObject rowAsJson(const LogRow& row, const SourceSearch& sources) {
    QJsonObject values;
    for (const LoggedValue& logged : row.values)
        values[logged.expression] = logged.text();
    QJsonObject object = withThread(toJson(sources.mapped(row.place, row.thread)), row.thread);
    if (!row.thread) {
        object["hit"] = row.hit;
        object["host_thread"] = row.hostThread;
    } else if (row.launch > 0) {
        object["launch"] = row.launch;
    }
    object["values"] = values;
    if (row.process.pid > 0)
        object["process"] = processAsJson(row.process);
    return object;
}

} // namespace

// A kernel can log a million rows, so all cores convert them.
QJsonArray logAsJson(const Log& log, const SourceSearch& sources) {
    constexpr qsizetype rowsOfAJob = 4096;
    std::vector<QJsonObject> objects(size_t(log.size()));
    QThreadPool workers;
    for (qsizetype first = 0; first < log.size(); first += rowsOfAJob) {
        workers.start([&log, &sources, &objects, first] {
            for (qsizetype index = first; index < std::min(first + rowsOfAJob, log.size()); ++index)
                objects[size_t(index)] = rowAsJson(log.at(index), sources);
        });
    }
    workers.waitForDone();
    QJsonArray rows;
    for (const QJsonObject& object : objects)
        rows << object;
    return rows;
}

} // namespace warplight
