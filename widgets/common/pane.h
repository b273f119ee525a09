#pragma once

#include "widgets/common/workspace.h"

#include <QBoxLayout>
#include <QLabel>
#include <QTableView>
#include <QTimer>
#include <QTreeView>

namespace warplight {

// A view of the stopped program. It reads only while it is visible, and never passes stale contents off as current.
class Pane : public QWidget {
    Q_OBJECT
public:
    explicit Pane(Workspace& workspace);

    // Why there are no contents, or an empty string.
    QString message() const { return message_->isHidden() ? QString() : message_->text(); }

protected:
    // Called for each new selection. Must lead to showContents() or showMessage().
    virtual void refresh() = 0;
    // If so, it is also refreshed once the program has ended.
    virtual bool outlastsRun() const { return false; }
    // Called instead when the program is not stopped.
    virtual void showNotStopped(const QString& why) { showMessage(why); }
    void invalidate();
    void showContents();
    void showMessage(const QString& text);
    void showEvent(QShowEvent* event) override;

    // Asks through `request_`, and shows the error if there is one.
    template <typename R>
    void load(const R& request, std::function<void(const typename R::Answer&)> fill) {
        request_.ask(request, [this, fill](const Result<typename R::Answer>& result) {
            if (!result)
                return showMessage(result.error());
            showContents();
            fill(*result);
        });
    }

    QHBoxLayout* addBar();
    void setContents(QWidget* contents);
    Workspace& workspace() const { return workspace_; }
    Session& session() const { return workspace_.session(); }

private:
    void onStateChanged();
    void withholdContents();

    Workspace& workspace_;
    Latest request_;
    QVBoxLayout* layout_ = new QVBoxLayout(this);
    QLabel* message_;
    QWidget* contents_ = nullptr;
    QTimer grace_; // Keeps quick steps from flickering.
    bool stale_ = true;
};

// A label that shows any text as it is.
QLabel* plainLabel(const QString& text = {});
// Tooltips are rich text, which the user's own text must not become.
QString plainToolTip(const QString& text);
// One that stands in for a pane's contents.
QLabel* messageLabel();
// To its first part that can take it, or else to the widget itself.
void moveKeyboardInto(QWidget* area);
void styleAsList(QTreeView* view, const QString& accessibleName);
void styleAsTable(QTableView* view, const QString& accessibleName);

} // namespace warplight
