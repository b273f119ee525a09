#pragma once

#include "adapter/framing.h"
#include "tests/support/command.h"

namespace warplight::test {

// A client of the debug adapter for the GPU suites and the benchmarks, whose machine need not have Node.js.
class Editor {
public:
    Editor() {
        adapter_.start(warplightPath(), {"--dap"});
        ask("initialize");
    }

    ~Editor() {
        adapter_.closeWriteChannel();
        adapter_.waitForFinished();
    }

    // Returns the body of the response, which must be a success.
    QJsonValue ask(const QString& command, const QJsonObject& arguments = {}) {
        return answerTo(send(command, arguments));
    }

    void breakAt(const QString& source, const QString& marker, QJsonObject breakpoint = {}) {
        breakpoint["line"] = lineOf(source, marker);
        ask("setBreakpoints", {{"source", QJsonObject{{"path", source}}}, {"breakpoints", QJsonArray{breakpoint}}});
    }

    void launch(const QJsonObject& configuration) {
        const int request = send("launch", configuration);
        ask("configurationDone");
        answerTo(request);
    }

    // The body of the oldest such event that has not been taken.
    QJsonValue takeEvent(const QString& name) { return take("event", name)["body"]; }

    // Waits for the next stop. Returns its line.
    int awaitStop() {
        stop = takeEvent("stopped");
        frames = ask("stackTrace", {{"threadId", stop["threadId"]}})["stackFrames"];
        return frames[0]["line"].toInt();
    }

    int move(const QString& command) {
        ask(command, {{"threadId", stop["threadId"]}});
        return awaitStop();
    }

    QJsonValue evaluate(const QString& expression) {
        return ask("evaluate", {{"expression", expression}, {"frameId", frames[0]["id"]}});
    }

    QJsonValue stop;
    QJsonValue frames;
    QString output;

private:
    int send(const QString& command, const QJsonObject& arguments) {
        ++lastNumber_;
        adapter_.write(
            dap::framed({{"seq", lastNumber_}, {"type", "request"}, {"command", command}, {"arguments", arguments}}));
        return lastNumber_;
    }

    QJsonValue answerTo(int request) {
        const QJsonValue response = take("request_seq", request);
        require(response["success"].toBool(), response["command"].toString() + ": " + response["message"].toString());
        return response["body"];
    }

    QJsonValue take(const char* key, const QJsonValue& value) {
        for (qsizetype index = 0;; ++index) {
            while (index == messages_.size())
                readMore();
            if (messages_[index].value(key) == value)
                return messages_.takeAt(index);
        }
    }

    void readMore() {
        const bool hasEnded = !messages_.isEmpty() && messages_.last().value("event") == "terminated";
        require(!hasEnded && adapter_.waitForReadyRead(), "The adapter says no more. " + output.right(1000));
        for (const Result<QJsonObject>& message : reader_.read(adapter_.readAllStandardOutput())) {
            require(bool(message), message.error());
            if ((*message)["event"] == "output")
                output += (*message)["body"]["output"].toString();
            else
                messages_ << *message;
        }
    }

    QProcess adapter_;
    dap::MessageReader reader_;
    QList<QJsonObject> messages_;
    int lastNumber_ = 0;
};

} // namespace warplight::test
