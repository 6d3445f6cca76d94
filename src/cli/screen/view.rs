//! Draws the form. It uses no colour, so it suits any theme and `NO_COLOR`.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{
    Block, List, ListState, Padding, Paragraph, Scrollbar, ScrollbarOrientation, ScrollbarState,
    Wrap,
};

use super::controls::Control;
use super::form::Form;

const LABEL_WIDTH: usize = 24;

pub(super) fn draw(frame: &mut Frame<'_>, form: &Form<'_>) {
    let heights =
        [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(4), Constraint::Length(1)];
    let [summary, rows, explanation, keys] = Layout::vertical(heights).areas(frame.area());
    frame.render_widget(
        Line::from(format!(" {}", form.accepted.summary_line(&form.settings))).bold(),
        summary,
    );

    let lines = form
        .controls
        .iter()
        .enumerate()
        .map(|(index, row)| line(row, form.typing.as_deref().filter(|_| index == form.cursor)));
    let list = List::new(lines)
        .block(Block::bordered().title(format!(" {} ", form.settings.game.title())))
        .highlight_symbol("> ")
        .highlight_style(Style::new().reversed())
        .scroll_padding(2);
    frame.render_stateful_widget(
        list,
        rows,
        &mut ListState::default().with_selected(Some(form.cursor)),
    );
    let mut scrolled = ScrollbarState::new(form.controls.len()).position(form.cursor);
    frame.render_stateful_widget(
        Scrollbar::new(ScrollbarOrientation::VerticalRight),
        rows.inner(ratatui::layout::Margin::new(0, 1)),
        &mut scrolled,
    );

    let selected = form.selected();
    let (title, text) = match (&form.complaint, &form.refusal) {
        (Some(complaint), _) => ("Try again", complaint),
        (_, Some(refusal)) => ("These rules cannot start", refusal),
        _ => (selected.label.as_str(), &selected.explanation),
    };
    let block = Block::bordered().title(format!(" {title} ")).padding(Padding::horizontal(1));
    frame.render_widget(
        Paragraph::new(text.as_str()).wrap(Wrap { trim: true }).block(block),
        explanation,
    );

    let help = match form.typing {
        Some(_) => " Type, then Enter to accept   Esc cancel",
        None => " Up/Down pick a row   Left/Right change it   Enter confirm   Esc leave",
    };
    frame.render_widget(Line::from(help).dim(), keys);
}

fn line(row: &Control, typing: Option<&str>) -> Line<'static> {
    let label = format!("{}{}", if row.indented { "  " } else { "" }, row.label);
    let arrow = |leads_somewhere: bool, arrow| if leads_somewhere { arrow } else { ' ' };
    let value = match typing {
        // The end of a long path is the part being typed.
        Some(text) => {
            format!("  {}_", &text[text.char_indices().rev().nth(45).map_or(0, |(at, _)| at)..])
        }
        None => format!(
            "{} {} {}",
            arrow(row.left.is_some(), '<'),
            row.value,
            arrow(row.right.is_some(), '>')
        ),
    };
    Line::from(format!("{label:<LABEL_WIDTH$} {value}"))
}
