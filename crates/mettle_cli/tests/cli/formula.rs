//! Works out the formulas that `sheet` prints, such as `floor(2 × arm size 3 / 4)`.

pub fn evaluate(formula: &str) -> f64 {
    let spaced = ["(", ")", ",", "²"]
        .iter()
        .fold(formula.to_owned(), |text, sign| text.replace(sign, &format!(" {sign} ")));
    let mut tokens: Vec<&str> = spaced.split_whitespace().rev().collect();
    let value = sum(&mut tokens);
    assert!(tokens.is_empty(), "{formula}");
    value
}

fn sum(tokens: &mut Vec<&str>) -> f64 {
    let mut value = product(tokens);
    while let Some(sign) = tokens.pop_if(|token| ["+", "-"].contains(token)) {
        value += if sign == "+" { product(tokens) } else { -product(tokens) };
    }
    value
}

fn product(tokens: &mut Vec<&str>) -> f64 {
    let mut value = term(tokens);
    while let Some(sign) = tokens.pop_if(|token| ["×", "/"].contains(token)) {
        value = if sign == "×" { value * term(tokens) } else { value / term(tokens) };
    }
    value
}

fn term(tokens: &mut Vec<&str>) -> f64 {
    let value = match tokens.pop().unwrap() {
        "(" => {
            let inside = sum(tokens);
            assert_eq!(tokens.pop(), Some(")"));
            inside
        }
        "sqrt" => term(tokens).sqrt(),
        "floor" => term(tokens).floor(),
        "log10" => term(tokens).log10(),
        function @ ("max" | "min") => {
            let [a, b] = ["(", ","].map(|before| {
                assert_eq!(tokens.pop(), Some(before));
                sum(tokens)
            });
            assert_eq!(tokens.pop(), Some(")"));
            if function == "max" { a.max(b) } else { a.min(b) }
        }
        // A word is the label of the number after it.
        word => word.parse().unwrap_or_else(|_| term(tokens)),
    };
    if tokens.pop_if(|token| *token == "²").is_some() { value * value } else { value }
}
