//! Draws the form. It uses no colour, so it suits any theme and `NO_COLOR`.

use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::{Style, Stylize};
use ratatui::text::Text;
use ratatui::widgets::{
    Block, List, ListState, Padding, Paragraph, Scrollbar, ScrollbarOrientation, ScrollbarState,
    Wrap,
};

use super::state::{Line, Screen};
use crate::form::ControlKind;

const LABEL_WIDTH: usize = 24;

pub(super) fn draw(frame: &mut Frame<'_>, screen: &Screen) {
    let (form, lines) = (&screen.form, screen.lines());
    let heights =
        [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(4), Constraint::Length(1)];
    let [summary, rows, explanation, keys] = Layout::vertical(heights).areas(frame.area());
    frame.render_widget(Text::from(format!(" {}", form.summary_line())).bold(), summary);

    let shown = lines.iter().enumerate().map(|(index, &line)| {
        show(screen, line, screen.typing.as_deref().filter(|_| index == screen.cursor))
    });
    let list = List::new(shown)
        .block(Block::bordered().title(format!(" {} ", form.game().title())))
        .highlight_symbol("> ")
        .highlight_style(Style::new().reversed())
        .scroll_padding(2);
    frame.render_stateful_widget(
        list,
        rows,
        &mut ListState::default().with_selected(Some(screen.cursor)),
    );
    let mut scrolled = ScrollbarState::new(lines.len()).position(screen.cursor);
    frame.render_stateful_widget(
        Scrollbar::new(ScrollbarOrientation::VerticalRight),
        rows.inner(ratatui::layout::Margin::new(0, 1)),
        &mut scrolled,
    );

    let selected = screen.selected();
    let (title, text) = match (&screen.complaint, form.refusal()) {
        (Some(complaint), _) => ("Try again", complaint.clone()),
        (_, Some(refusal)) => ("These rules cannot start", refusal.to_owned()),
        _ => (selected.label(), explain(screen, selected)),
    };
    let block = Block::bordered().title(format!(" {title} ")).padding(Padding::horizontal(1));
    frame.render_widget(
        Paragraph::new(text.as_str()).wrap(Wrap { trim: true }).block(block),
        explanation,
    );

    let help = match screen.typing {
        Some(_) => " Type, then Enter to accept   Esc cancel",
        None => " Up/Down pick a row   Left/Right change it   Enter confirm   Esc leave",
    };
    frame.render_widget(Text::from(help).dim(), keys);
}

fn explain(screen: &Screen, line: Line<'_>) -> String {
    let control = match line {
        Line::Start => return format!("Write the game to {}.", screen.output.display()),
        Line::Output => {
            return "A name ending in .ppf, .bps, .ips or .xdelta gives a patch. Enter to type another.".to_owned();
        }
        Line::Control(control) => control,
    };
    let what = &control.explanation;
    match (control.kind, control.chosen) {
        (ControlKind::List, _) => what.clone(),
        (ControlKind::Toggle, 0) => format!("Off. When on: {what}."),
        (ControlKind::Toggle, _) => format!("On: {what}."),
        (ControlKind::Seed, 0) => format!("{what}. Right rolls a seed; Enter to type one."),
        (ControlKind::Seed, _) => format!("{what}. Enter to type another."),
        (ControlKind::Save, _) => format!("{what}. Enter to type the path of a save file."),
    }
}

fn show(screen: &Screen, line: Line<'_>, typing: Option<&str>) -> String {
    let (indent, value) = match line {
        Line::Start => ("", String::new()),
        Line::Control(it) => (if it.indented { "  " } else { "" }, it.value().to_owned()),
        Line::Output => ("", screen.output.display().to_string()),
    };
    let label = format!("{indent}{}", line.label());
    let arrow = |key, arrow| if line.beside(key).is_some() { arrow } else { ' ' };
    let value = match typing {
        // The end of a long path is the part being typed.
        Some(text) => {
            format!("  {}_", &text[text.char_indices().rev().nth(45).map_or(0, |(at, _)| at)..])
        }
        None => format!("{} {value} {}", arrow(KeyCode::Left, '<'), arrow(KeyCode::Right, '>')),
    };
    format!("{label:<LABEL_WIDTH$} {value}")
}
