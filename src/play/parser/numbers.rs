//! Reads numbers that are written in digits, in English or in Chinese.

use super::tokens::Phrase;

/// More tokens than any number that fits a `u32` needs.
const LONGEST: usize = 24;

const BELOW_TWENTY: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
    fifteen sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";

/// The number that all of the tokens spell: `21`, `twenty-one`, `one hundred and five`, `二十一` or `一九八四`.
/// Tokens are folded, so full-width digits count too.
pub fn read_number(tokens: &[String]) -> Option<u32> {
    let number = match tokens {
        [] => None,
        _ if tokens.len() > LONGEST => None,
        [digits] if is_digits(digits) => digits.parse().ok(),
        _ if tokens[0].is_ascii() => {
            english(&tokens.iter().flat_map(|token| token.split('-')).collect::<Vec<_>>())
        }
        _ => digit_by_digit(tokens).map_or_else(|| chinese(tokens), |digits| digits.parse().ok()),
    };
    number?.try_into().ok()
}

/// The longest number that the tokens start with, and how many tokens it takes.
pub(super) fn leading_number(tokens: &[String]) -> Option<(u32, usize)> {
    if tokens.first()? != "a" {
        read_number(&tokens[..1])?;
    }
    (1..=tokens.len().min(LONGEST)).rev().find_map(|length| Some((read_number(&tokens[..length])?, length)))
}

/// The phrase with each number in digits. `None` if it holds no number. Leading zeros stay, since codes have them.
pub(super) fn with_digits(mut tokens: &[String]) -> Option<Phrase> {
    let (mut phrase, mut has_number) = (Phrase::new(), false);
    while let Some(first) = tokens.first() {
        let number = leading_number(tokens);
        let length = number.map_or(1, |(_, length)| length);
        phrase.push(match number.filter(|_| !is_digits(first)) {
            Some((number, _)) => digit_by_digit(&tokens[..length]).unwrap_or_else(|| number.to_string()),
            None => first.clone(),
        });
        has_number |= number.is_some();
        tokens = &tokens[length..];
    }
    has_number.then_some(phrase)
}

fn is_digits(token: &str) -> bool {
    token.bytes().all(|byte| byte.is_ascii_digit())
}

fn english(words: &[&str]) -> Option<u64> {
    for (name, scale) in [("million", 1_000_000), ("thousand", 1000), ("hundred", 100)] {
        let Some(at) = words.iter().position(|&word| word == name) else { continue };
        let times = match &words[..at] {
            [] | ["a"] => 1,
            before => english(before).filter(|&times| (1..scale.min(1000)).contains(&times))?,
        };
        let rest = match &words[at + 1..] {
            [] => 0,
            ["and", after @ ..] | after => english(after).filter(|&rest| (1..scale).contains(&rest))?,
        };
        return Some(times * scale + rest);
    }
    let among = |names: &str, word: &str| Some(names.split(' ').position(|name| name == word)? as u64);
    let tens = |word| among(TENS, word).map(|position| position * 10 + 20);
    match *words {
        [word] => among(BELOW_TWENTY, word).or_else(|| tens(word)),
        [ten, unit] => Some(tens(ten)? + among(BELOW_TWENTY, unit).filter(|unit| (1..10).contains(unit))?),
        _ => None,
    }
}

fn chinese_digit(token: &str) -> Option<u64> {
    const DIGITS: [&str; 10] = ["零〇", "一", "二兩两", "三", "四", "五", "六", "七", "八", "九"];
    DIGITS.iter().position(|forms| forms.contains(token)).map(|digit| digit as u64)
}

fn digit_by_digit(tokens: &[String]) -> Option<String> {
    tokens.iter().map(|token| Some(chinese_digit(token)?.to_string())).collect()
}

fn chinese(tokens: &[String]) -> Option<u64> {
    for (forms, scale) in [("萬万", 10_000), ("千", 1000), ("百", 100), ("十", 10)] {
        let Some(at) = tokens.iter().position(|token| forms.contains(token.as_str())) else { continue };
        let most = if scale == 10_000 { 9999 } else { 9 };
        let times = match &tokens[..at] {
            [] if scale == 10 => 1,
            before => chinese(before).filter(|times| (1..=most).contains(times))?,
        };
        let rest = match &tokens[at + 1..] {
            [] => return Some(times * scale),
            [zero, after @ ..] if chinese_digit(zero) == Some(0) => chinese(after)?,
            // 一百五 is 150.
            [digit] if let Some(digit) = chinese_digit(digit) => digit * scale / 10,
            after => chinese(after)?,
        };
        return (1..scale).contains(&rest).then_some(times * scale + rest);
    }
    if let [digit] = tokens { chinese_digit(digit) } else { None }
}

#[cfg(test)]
mod tests {
    use super::super::tokens::{spell, tokenise};
    use super::*;

    #[test]
    fn numbers_are_read_however_they_are_written() {
        for (number, spellings) in [
            (0, "0/zero/零/〇"),
            (2, "2/two/二/兩/两/２"),
            (15, "fifteen/十五/一十五"),
            (21, "21/twenty-one/Twenty One/二十一/２１"),
            (100, "a hundred/one hundred/一百"),
            (105, "one hundred and five/a hundred five/一百零五/一〇五"),
            (150, "一百五/一百五十"),
            (1984, "nineteen hundred and eighty-four/one thousand nine hundred eighty four/一九八四"),
            (120_010, "one hundred and twenty thousand and ten/十二萬零一十"),
        ] {
            for spelling in spellings.split('/') {
                assert_eq!(read_number(&tokenise(spelling)), Some(number), "{spelling}");
            }
        }
    }

    #[test]
    fn other_words_are_no_number() {
        let texts =
            "/a/and/-5/5 5/five five/twenty ten/hundred and/hundred hundred/4294967296/十十/百/五根/二三十";
        for text in texts.split('/') {
            assert_eq!(read_number(&tokenise(text)), None, "{text}");
        }
    }

    #[test]
    fn numbers_among_words_become_digits() {
        let digits = |text| with_digits(&tokenise(text)).map(|phrase| spell(&phrase));
        assert_eq!(digits("room twenty five and 007").unwrap(), "room 25 and 007");
        assert_eq!(digits("零四五一號").unwrap(), "0451號");
        assert_eq!(digits("a room"), None);
    }
}
