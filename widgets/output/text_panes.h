#pragma once

#include "widgets/common/workspace.h"

#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTimer>

namespace warplight {

// Text that only grows at its end, with a line to type into. However much arrives, it keeps the newest part.
class TextPane : public QWidget {
    Q_OBJECT
public:
    TextPane();

signals:
    void entered(const QString& line);

protected:
    void append(const QString& text);
    void clear();
    // An empty reason enables typing.
    void setPrompt(const QString& prompt, const QString& whyNot);
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void flush();

    QPlainTextEdit* view_ = new QPlainTextEdit;
    QLineEdit* input_ = new QLineEdit;
    QString unshown_;
    QTimer batch_;
    QStringList history_;
    qsizetype recalled_ = 0;
};

// The program's terminal.
class OutputPane : public TextPane {
    Q_OBJECT
public:
    explicit OutputPane(Session& session);

private:
    // Each line of a process other than the first begins with its name.
    QString labelled(QString text, const ProcessId& process);

    std::optional<ProcessId> openLine_; // Whose last line has no end yet.
};

// The debugger's own command line.
class ConsolePane : public TextPane {
    Q_OBJECT
public:
    explicit ConsolePane(Session& session);
};

} // namespace warplight
