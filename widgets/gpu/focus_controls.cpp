#include "widgets/gpu/focus_controls.h"

#include "widgets/common/pane.h"

#include <QDialogButtonBox>
#include <QFormLayout>

namespace warplight {
namespace {

QString rangeOf(Dim3 extent) {
    return Tr::tr("(0,0,0) to %1").arg(Dim3{extent.x - 1, extent.y - 1, extent.z - 1}.toString());
}

} // namespace

Result<GpuThread> parseFocus(const Kernel& kernel, const QString& block, const QString& thread) {
    if (block.trimmed().isEmpty()) {
        bool valid = false;
        const quint64 flat = thread.toULongLong(&valid);
        const quint64 perBlock = kernel.block.volume();
        if (!valid || flat / perBlock >= kernel.grid.volume())
            return Error{
                Tr::tr("A flat thread index of %1 runs from 0 to %2.")
                    .arg(kernel.name, QString::number(double(kernel.grid.volume()) * double(perBlock) - 1, 'f', 0))};
        return GpuThread{kernel.id, Dim3::fromFlat(flat / perBlock, kernel.grid),
                         Dim3::fromFlat(flat % perBlock, kernel.block)};
    }
    const std::optional<Dim3> blockAt = Dim3::parse(block);
    const std::optional<Dim3> threadAt = thread.trimmed().isEmpty() ? Dim3{} : Dim3::parse(thread);
    if (!blockAt || !blockAt->within(kernel.grid))
        return Error{Tr::tr("The blocks of %1 run from %2.").arg(kernel.name, rangeOf(kernel.grid))};
    if (!threadAt || !threadAt->within(kernel.block))
        return Error{Tr::tr("The threads of %1 run from %2.").arg(kernel.name, rangeOf(kernel.block))};
    return GpuThread{kernel.id, *blockAt, *threadAt};
}

void stepFocus(Workspace& workspace, FocusUnit unit, bool forwards) {
    workspace.session().ask(GpuStateRequest{}, &workspace, [&workspace, unit, forwards](const Result<GpuState>& state) {
        const Selection& selection = workspace.session().selection();
        const std::optional<Warp> own =
            state && selection.focus.gpu ? state->warpOf(*selection.focus.gpu) : std::nullopt;
        if (!own)
            return;
        const int lane = int(selection.focus.gpu->thread.flatIn(selection.kernel.block) % warpSize);
        QList<GpuThread> stations;
        for (int each = 0; unit == FocusUnit::Lane && each < warpSize; ++each)
            if (own->liveLanes() >> each & 1)
                stations << state->threadOf(*own, 1U << each);
        for (const Warp& warp : unit == FocusUnit::Lane ? QList<Warp>() : state->warps) {
            const bool sameBlock = !stations.isEmpty() && stations.last().block == warp.block;
            const GpuThread thread =
                state->threadOf(warp, warp.liveLanes() >> lane & 1 ? 1U << lane : warp.liveLanes());
            if (warp.kernel == own->kernel && (unit == FocusUnit::Warp || !sameBlock))
                stations << thread;
            else if (warp.kernel == own->kernel && warp.index == own->index)
                stations.last() = thread;
        }
        const qsizetype next = stations.indexOf(*selection.focus.gpu) + (forwards ? 1 : stations.size() - 1);
        workspace.focusOn(stations[next % stations.size()]);
    });
}

FocusFields::FocusFields(Workspace& workspace, bool forDialog) : workspace_(workspace), ranges_(plainLabel()) {
    block_->setObjectName("block");
    thread_->setObjectName("thread");
    block_->setAccessibleName(tr("Block"));
    thread_->setAccessibleName(tr("Thread"));
    if (forDialog) {
        auto* form = new QFormLayout(this);
        form->addRow(tr("&Kernel:"), kernels_);
        form->addRow(tr("&Block:"), block_);
        form->addRow(tr("&Thread:"), thread_);
        form->addRow(ranges_);
    } else {
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(6, 0, 0, 0);
        blockLabel_ = new QLabel;
        threadLabel_ = new QLabel(tr("Thread"));
        for (QWidget* widget : QList<QWidget*>{blockLabel_, block_, threadLabel_, thread_, ranges_})
            row->addWidget(widget);
        row->addStretch();
        kernels_->hide();
        ranges_->hide();
        for (QLineEdit* edit : {block_, thread_}) {
            edit->setFixedWidth(fontMetrics().horizontalAdvance('0') * 14);
            connect(edit, &QLineEdit::returnPressed, this, &FocusFields::apply);
        }
    }
    connect(kernels_, &QComboBox::activated, this, &FocusFields::showRanges);
    connect(&workspace.session(), &Session::selectionChanged, this, &FocusFields::followSelection);
    connect(&workspace.session(), &Session::stateChanged, this, &FocusFields::followSelection);
    followSelection();
}

void FocusFields::followSelection() {
    const Session& session = workspace_.session();
    const std::optional<GpuThread> focus = session.isStopped() ? session.selection().focus.gpu : std::nullopt;
    kernels_->clear();
    for (const Kernel& kernel : session.isStopped() ? session.stop().kernels : QList<Kernel>()) {
        kernels_->addItem(kernel.name);
        if (focus && focus->kernel == kernel.id)
            kernels_->setCurrentIndex(kernels_->count() - 1);
    }
    block_->setText(focus ? focus->block.toString() : QString());
    thread_->setText(focus ? focus->thread.toString() : QString());
    if (blockLabel_) {
        const bool isProgram = session.isInTritonProgram();
        blockLabel_->setText(isProgram ? tr("Program") : tr("Block"));
        threadLabel_->setVisible(!isProgram);
        thread_->setVisible(!isProgram);
    }
    setEnabled(kernels_->count() > 0);
    showRanges();
}

void FocusFields::showRanges() {
    const Kernel kernel = workspace_.session().stop().kernels.value(kernels_->currentIndex());
    ranges_->setText(
        !isEnabled()
            ? tr("The program is not stopped in a kernel.")
            : tr("Blocks run from %1.\nThreads run from %2.\nFor a flat index into the whole grid, leave Block empty.")
                  .arg(rangeOf(kernel.grid), rangeOf(kernel.block)));
    setToolTip(ranges_->text());
}

bool FocusFields::apply() {
    if (!isEnabled())
        return false;
    const Result<GpuThread> thread = parseFocus(workspace_.session().stop().kernels.value(kernels_->currentIndex()),
                                                block_->text(), thread_->text());
    if (thread)
        workspace_.goToBlock(*thread);
    else if (ranges_->isVisible())
        ranges_->setText(thread.error());
    else
        emit workspace_.problem(thread.error());
    return bool(thread);
}

FocusDialog::FocusDialog(Workspace& workspace, QWidget* parent) : QDialog(parent) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Debug Focus"));
    auto* fields = new FocusFields(workspace, true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(fields);
    layout->addWidget(buttons);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this, fields] {
        if (fields->apply())
            accept();
    });
}

} // namespace warplight
