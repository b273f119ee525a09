#pragma once

#include "engine/api/latest.h"
#include "widgets/common/sorted_list.h"
#include "widgets/common/table_model.h"

#include <QDialog>
#include <QLabel>
#include <QTimer>

namespace warplight {

// A live list of processes. One that cannot be attached stays in it, with the reason. Deletes itself when it closes.
class AttachDialog : public QDialog {
    Q_OBJECT
public:
    enum Column { Pid, User, Cuda, GpuMemory, Started, Command, Attaching };

    AttachDialog(Session& session, QWidget* parent);
    void accept() override;

signals:
    void chosen(const warplight::Target& target);

private:
    static QVariant cellOf(const ProcessInfo& process, Column column, int role);
    void refresh();
    void present(const QList<ProcessInfo>& processes);
    ProcessInfo current() const;

    Latest request_;
    QTimer nextRefresh_;
    QString awaited_;
    QList<ProcessInfo> processes_;
    TableModel* model_ = new TableModel(this);
    SortedList* view_ = new SortedList(model_, tr("Processes"));
    QLabel* reason_;
};

} // namespace warplight
