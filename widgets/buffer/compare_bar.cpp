#include "widgets/buffer/compare_bar.h"

#include "widgets/common/pane.h"
#include "widgets/dialogs/file_dialogs.h"

#include <QFileInfo>
#include <QInputDialog>

namespace warplight {
namespace {

// Absent for an empty field.
std::optional<double> toleranceIn(const QLineEdit* field) {
    QString text = field->text().trimmed();
    if (text.isEmpty())
        return std::nullopt;
    const bool isPercent = text.endsWith('%');
    bool isNumber = false;
    const double number = text.remove('%').replace(',', '.').toDouble(&isNumber);
    if (!isNumber || !std::isfinite(number) || number < 0)
        throw Failure(Tr::tr("“%1” is not a tolerance such as 1e-4 or 0.5%.").arg(field->text()));
    return isPercent ? number / 100 : number;
}

QString shortNumber(double number) {
    constexpr int digits = 3;
    return QString::number(number, 'g', digits);
}

} // namespace

CompareBar::CompareBar() : outcome_(plainLabel()) {
    auto* controls = new QHBoxLayout;
    const auto addField = [&](QLineEdit* field, const char* name, const QString& text) {
        auto* label = new QLabel(text);
        label->setBuddy(field);
        field->setObjectName(name);
        field->setToolTip(
            tr("Two values agree if they differ by no more than absolute + relative × the reference's value."));
        controls->addWidget(label);
        controls->addWidget(field, 1);
        connect(field, &QLineEdit::returnPressed, this, &CompareBar::changed);
    };
    addField(relative_, "relative", tr("Relative:"));
    addField(absolute_, "absolute", tr("Absolute:"));
    absolute_->setPlaceholderText("0");
    worst_->setObjectName("worst");
    connect(worst_, &QPushButton::clicked, this, &CompareBar::worstWanted);
    auto* close = new QPushButton(tr("Close"));
    close->setObjectName("endComparison");
    close->setToolTip(tr("Ends the comparison"));
    connect(close, &QPushButton::clicked, this, [this] {
        forgetReference();
        emit changed();
    });
    controls->addWidget(worst_);
    controls->addWidget(close);
    outcome_->setObjectName("comparison");
    outcome_->setWordWrap(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addLayout(controls);
    layout->addWidget(outcome_);
    hide();
}

void CompareBar::chooseFile() {
    askOpenPaths(parentWidget(), tr("Compare with a File"), tr("NumPy arrays (*.npy);;All files (*)"),
                 [this](const QStringList& paths) { begin(paths.first(), {}); });
}

void CompareBar::chooseBuffer() {
    auto* dialog = new QInputDialog(parentWidget());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Compare with Another Buffer"));
    dialog->setLabelText(tr("A tensor, an array or a pointer with the same shape:"));
    dialog->setTextValue(expression_);
    connect(dialog, &QInputDialog::textValueSelected, this, [this](const QString& text) { begin({}, text.trimmed()); });
    dialog->open();
}

void CompareBar::begin(const QString& path, const QString& expression) {
    path_ = path;
    expression_ = expression;
    clearOutcome();
    setVisible(!referenceName().isEmpty());
    emit changed();
}

QString CompareBar::referenceName() const {
    return path_.isEmpty() ? expression_ : QFileInfo(path_).fileName();
}

void CompareBar::forgetReference() {
    path_.clear();
    expression_.clear();
    hide();
}

Result<ReferenceQuery> CompareBar::query() const {
    if (referenceName().isEmpty())
        return ReferenceQuery{};
    return attempt([this] {
        return ReferenceQuery{path_, toleranceIn(relative_), toleranceIn(absolute_).value_or(0)};
    });
}

void CompareBar::clearOutcome() {
    outcome_->setText(tr("Not compared with %1 yet.").arg(referenceName()));
    worst_->setEnabled(false);
    worst_->setToolTip(outcome_->text());
}

void CompareBar::present(const BufferPage& page, bool hasOtherPages) {
    if (!page.comparison)
        return;
    const Comparison& comparison = *page.comparison;
    const qint64 disagreeing = comparison.disagreeing.count(true);
    const QString name = referenceName();
    QStringList sentences;
    if (hasOtherPages)
        sentences << tr("Only this page is compared.");
    if (disagreeing == 0)
        sentences << tr("All %L1 elements agree with %2.").arg(comparison.count).arg(name);
    else
        sentences << tr("%L1 of %L2 elements disagree with %3.").arg(disagreeing).arg(comparison.count).arg(name);
    if (comparison.tolerated > 0)
        sentences << tr("Unequal, but within the tolerance: %L1.").arg(comparison.tolerated);
    if (comparison.largestDistance > 0)
        sentences << tr("The largest difference is %1.").arg(shortNumber(comparison.largestDistance));
    if (comparison.largestRelative > 0)
        sentences << tr("The largest relative one is %1.").arg(shortNumber(comparison.largestRelative));
    if (page.statistics.nans + comparison.referenceNans > 0)
        sentences
            << tr("NaNs: %L1 here, and %L2 in the reference.").arg(page.statistics.nans).arg(comparison.referenceNans);
    outcome_->setText(sentences.join(' '));
    relative_->setPlaceholderText(shortNumber(Tolerance::usualFor(page.matrix.element, comparison.reference.element)));
    worst_->setEnabled(disagreeing > 0);
    worst_->setToolTip(disagreeing > 0 ? QString() : tr("No element disagrees."));
}

} // namespace warplight
