#pragma once

#include "adapter/client.h"
#include "engine/api/session.h"

namespace warplight::dap {

// A Session answers about its one selected frame, while each request of an editor names a frame of its own. So the
// requests that look at the program take turns, and each first selects what it needs.
//
// A continuation runs only if the step before it has succeeded. Otherwise, and if it throws a Failure, the request is
// refused.
class Inspector : public QObject {
    Q_OBJECT
public:
    using Continuation = std::function<void()>;

    Inspector(Client& client, Session& session);

    Session& session() const { return session_; }
    // Changes whenever the handles of variables become invalid.
    quint64 generation() const { return generation_; }

    // Its turn lasts until it has been answered.
    void enqueue(const Request& request, const Continuation& work);

    void requireStop() const;
    void select(const Request& request, const Focus& focus, const Continuation& then);
    // After a command that may be refused. The continuation gets the reason, or an empty string.
    void awaitOutcome(const Request& request, const std::function<void(const QString&)>& then);

    template <typename Question>
    void ask(const Request& request, const Question& question,
             const std::function<void(const typename Question::Answer&)>& then) {
        session_.ask(question, this, [request, then](const Result<typename Question::Answer>& answer) {
            request.attempt([&] { then(answer.orThrow()); });
        });
    }

private:
    struct Turn {
        Request request;
        Continuation work;
    };

    void advance();

    Session& session_;
    QList<Turn> waiting_;
    std::optional<qint64> current_; // The number of the request whose turn it is.
    Continuation whenSettled_;
    QString refusal_;
    quint64 generation_ = 1;
};

} // namespace warplight::dap
