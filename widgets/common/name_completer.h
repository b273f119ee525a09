#pragma once

#include "widgets/common/code_words.h"
#include "widgets/common/workspace.h"

#include <QCompleter>
#include <QLineEdit>
#include <QStringListModel>

namespace warplight {

// Offers the names of variables and members while an expression is typed. They come from the stopped program, and from
// the source where the program cannot be asked.
class NameCompleter : public QObject {
    Q_OBJECT
public:
    // `where` gives the place that the expression is for, if that is not the current one.
    NameCompleter(Workspace& workspace, QLineEdit* field, std::function<Place()> where = {});

private:
    bool eventFilter(QObject* watched, QEvent* event) override;
    UnfinishedName typed() const;
    void follow();
    void collect();
    void collectFromSource(const QStringList& lines, const Place& place);
    void collectMembers(const QString& handle);
    void add(const QStringList& names);
    void offer();
    void complete(const QString& name);

    Workspace& workspace_;
    QLineEdit* field_;
    std::function<Place()> where_;
    QStringListModel* names_ = new QStringListModel(this);
    QCompleter* completer_ = new QCompleter(names_, this);
    std::optional<UnfinishedName> asked_;
    std::unique_ptr<QObject> asking_; // Answers to an earlier question end with their owner.
    bool isTyping_ = false;
};

} // namespace warplight
