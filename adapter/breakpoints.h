#pragma once

#include "adapter/client.h"
#include "adapter/configuration.h"
#include "adapter/log_message.h"
#include "engine/api/session.h"

namespace warplight::dap {

// An editor replaces its breakpoints one set at a time: those of a file, of functions, or of data.
class Breakpoints : public QObject {
    Q_OBJECT
public:
    Breakpoints(Client& client, Session& session);

    void configure(const Configuration& configuration);
    void setInSource(const Request& request);
    void setAtFunctions(const Request& request);
    void setOnData(const Request& request);
    void setOnExceptions(const Request& request);

    // Returns the name by which the editor may then set it.
    QString offerOnData(const Breakpoint& breakpoint);

    static constexpr const char* thrownFilter = "throw";

private:
    using SetKey = std::pair<BreakpointKind, QString>;

    // `read` gives the place of one that the editor has asked for, or throws a Failure.
    void replaceSet(const Request& request, const SetKey& key,
                    const std::function<Breakpoint(const QJsonObject&)>& read);
    int idFor(Breakpoint breakpoint, QList<Breakpoint>& earlier);
    void keepConsolesEdit(const Breakpoint& edited, bool isDeleted);
    void apply();
    void reportStates();
    void printLog();

    Client& client_;
    Session& session_;
    QMap<SetKey, QList<Breakpoint>> sets_;
    QList<Breakpoint> offeredOnData_;
    QHash<int, QJsonObject> reported_; // As the editor has last heard of each.
    QHash<int, LogMessage> messages_;
    Configuration configuration_;
    bool stopsAtThrow_ = false;
    int lastId_ = 0;
    qsizetype printedRows_ = 0;
    bool hasToldOfDroppedRows_ = false;
};

} // namespace warplight::dap
