#include "widgets/breakpoints/breakpoint_dialog.h"

#include "widgets/common/name_completer.h"
#include "widgets/common/pane.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QSpinBox>

namespace warplight {

std::pair<QString, QString> appearanceOf(const Breakpoint& breakpoint, const Session& session) {
    const std::optional<BreakpointState> state = session.breakpointState(breakpoint.id);
    const bool isLimited = !breakpoint.fullCondition().isEmpty() || breakpoint.firstHit > 1;
    const QString plain = breakpoint.isLogpoint() ? "logpoint" : isLimited ? "breakpoint-condition" : "breakpoint";
    if (!breakpoint.enabled)
        return {"breakpoint-off", Tr::tr("Disabled")};
    if (!state)
        return {plain, {}};
    if (state->binding != Binding::Bound)
        return {state->binding == Binding::Broken ? "breakpoint-broken" : "breakpoint-pending", state->note};
    return {plain, state->note.isEmpty() ? Tr::tr("Set") : state->note};
}

BreakpointDialog::BreakpointDialog(Workspace& workspace, const Breakpoint& breakpoint, QWidget* parent)
    : QDialog(parent), workspace_(workspace), original_(breakpoint), kind_(new QComboBox), launch_(new QSpinBox),
      rank_(new QSpinBox), firstHit_(new QSpinBox), error_(plainLabel()) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(breakpoint.id ? tr("Edit Breakpoint") : tr("New Breakpoint"));
    setMinimumWidth(480);
    auto* form = new QFormLayout(this);
    const auto field = [&](const char* name, const QString& label, const QString& text, const QString& example) {
        auto* edit = new QLineEdit(text);
        edit->setObjectName(name);
        edit->setPlaceholderText(example);
        form->addRow(label, edit);
        return edit;
    };
    kind_->addItems(
        {tr("At a line or function"), tr("When a value is written"), tr("When a value on the GPU is read")});
    kind_->setCurrentIndex(breakpoint.kind == BreakpointKind::Data ? 1 + int(breakpoint.stopsOnRead) : 0);
    form->addRow(tr("&Stop:"), kind_);
    const bool hasLine = breakpoint.kind == BreakpointKind::Line && breakpoint.line > 0;
    location_ =
        field("location", tr("&Where:"), breakpoint.subject + (hasLine ? ':' + QString::number(breakpoint.line) : ""),
              tr("kernel.cu:31, a function, or a variable"));
    condition_ = field("condition", tr("&Condition:"), breakpoint.condition, tr("row == 1000 && isnan(sum)"));
    logged_ = field("logged", tr("Lo&g instead of stopping:"), breakpoint.logged.join("; "), tr("step; residual"));
    for (QLineEdit* edit : {condition_, logged_})
        new NameCompleter(workspace, edit,
                          [this] { return Breakpoint::parse(location_->text().trimmed()).valueOr({}).place(); });
    block_ = field("block", tr("Only in &block:"), breakpoint.block ? breakpoint.block->toString() : "", tr("x, y, z"));
    thread_ =
        field("thread", tr("Only in &thread:"), breakpoint.thread ? breakpoint.thread->toString() : "", tr("x, y, z"));
    launch_->setRange(0, INT_MAX);
    launch_->setSpecialValueText(tr("Every launch"));
    launch_->setValue(breakpoint.launch);
    rank_->setObjectName("rank");
    rank_->setRange(-1, INT_MAX);
    rank_->setSpecialValueText(tr("Every process"));
    rank_->setValue(breakpoint.rank.value_or(-1));
    firstHit_->setRange(1, INT_MAX);
    firstHit_->setValue(breakpoint.firstHit);
    form->addRow(tr("Only in &launch:"), launch_);
    form->addRow(tr("Only in &rank:"), rank_);
    form->addRow(tr("From &hit number:"), firstHit_);
    error_->setWordWrap(true);
    form->addRow(error_);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    form->addRow(buttons);
    (breakpoint.subject.isEmpty() ? location_ : condition_)->setFocus();
}

Result<Breakpoint> BreakpointDialog::edited() const {
    const QString where = location_->text().trimmed();
    Result<Breakpoint> parsed = kind_->currentIndex() > 0 && !where.isEmpty()
                                    ? Breakpoint{0, BreakpointKind::Data, where}
                                    : Breakpoint::parse(where);
    if (!parsed)
        return parsed;
    for (const QLineEdit* edit : {block_, thread_})
        if (!edit->text().trimmed().isEmpty() && !Dim3::parse(edit->text()))
            return Error{tr("“%1” is not one to three numbers with commas between them.").arg(edit->text())};
    const QStringList logged = loggedExpressions(logged_->text());
    if (!logged.isEmpty() && parsed->kind == BreakpointKind::Data)
        return Error{Tr::tr("Values can be logged only at a line or a function.")};
    const QString condition = condition_->text().trimmed();
    return Breakpoint{original_.id,
                      parsed->kind,
                      parsed->subject,
                      parsed->line,
                      condition.isEmpty() ? parsed->condition : condition,
                      Dim3::parse(block_->text()),
                      Dim3::parse(thread_->text()),
                      launch_->value(),
                      firstHit_->value(),
                      original_.enabled,
                      rank_->value() >= 0 ? std::optional(rank_->value()) : std::nullopt,
                      logged,
                      kind_->currentIndex() == 2,
                      parsed->kind == original_.kind && where == original_.subject ? original_.cell : std::nullopt};
}

void BreakpointDialog::accept() {
    const Result<Breakpoint> breakpoint = edited();
    if (!breakpoint)
        return error_->setText(breakpoint.error());
    workspace_.putBreakpoint(*breakpoint);
    QDialog::accept();
}

} // namespace warplight
