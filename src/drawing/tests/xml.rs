//! Parses the small part of XML that the pictures use. The parser is strict, so that a test fails
//! if a picture is not well-formed.

/// The entities that may follow an ampersand, each with the text that it represents.
const ENTITIES: [(&str, &str); 2] = [("&lt;", "<"), ("&amp;", "&")];

/// One element of a document.
pub struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    /// The text between the opening tag and the next tag, with its entities replaced.
    pub text: String,
}

impl Element {
    pub fn attribute(&self, wanted: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(name, _)| name == wanted)?;
        Some(value)
    }

    /// Returns the value of an attribute that must be a whole number.
    pub fn number(&self, attribute: &str) -> usize {
        self.attribute(attribute).unwrap().parse().unwrap()
    }
}

/// Returns the elements of `svg` in the order of their opening tags.
///
/// Panics unless the document is well-formed and has a single root element named `svg`.
pub fn parse_svg(svg: &str) -> Vec<Element> {
    assert!(svg.starts_with("<svg ") && svg.ends_with("</svg>\n"));
    let mut elements = Vec::new();
    let mut open_names = Vec::new();
    for part in svg.split('<').skip(1) {
        assert!(elements.is_empty() || !open_names.is_empty(), "a tag follows the root: {part}");
        let (tag, text) = part.split_once('>').expect("every tag ends");
        let text = unescape(text);
        if let Some(name) = tag.strip_prefix('/') {
            assert_eq!(open_names.pop(), Some(name), "the tags are not nested");
            continue;
        }
        let contents = tag.strip_suffix('/').unwrap_or(tag);
        let (name, attributes) = contents.split_once(' ').unwrap_or((contents, ""));
        if !tag.ends_with('/') {
            open_names.push(name);
        }
        let attributes = parse_attributes(attributes);
        elements.push(Element { name: name.to_owned(), attributes, text });
    }
    assert!(open_names.is_empty(), "{open_names:?} are not closed");
    elements
}

/// Returns the contents of the `<text>` elements that are not empty.
pub fn texts(elements: &[Element]) -> Vec<&str> {
    let has_text = |element: &&Element| element.name == "text" && !element.text.is_empty();
    elements.iter().filter(has_text).map(|element| element.text.as_str()).collect()
}

/// Reads a list such as `x="1" y="2"`. Panics if a value has no quotes, or a name appears twice.
fn parse_attributes(mut rest: &str) -> Vec<(String, String)> {
    let mut attributes: Vec<(String, String)> = Vec::new();
    while !rest.is_empty() {
        let (name, after_name) = rest.split_once("=\"").expect("a value has an opening quote");
        let (value, after_value) = after_name.split_once('"').expect("a value has a closing quote");
        assert!(name.chars().all(|letter| letter.is_ascii_alphabetic() || letter == '-'), "{name}");
        assert!(attributes.iter().all(|(earlier, _)| earlier != name), "{name} appears twice");
        attributes.push((name.to_owned(), unescape(value)));
        assert!(after_value.is_empty() || after_value.starts_with(' '), "no space follows {name}");
        rest = after_value.trim_start();
    }
    attributes
}

/// Replaces the entities in `text`. Panics on a bare ampersand or a control character.
fn unescape(text: &str) -> String {
    assert!(!text.contains(|letter: char| letter.is_control() && letter != '\n'), "{text:?}");
    for (position, _) in text.match_indices('&') {
        assert!(ENTITIES.iter().any(|(entity, _)| text[position..].starts_with(entity)), "{text}");
    }
    ENTITIES.iter().fold(text.to_owned(), |text, (entity, meaning)| text.replace(entity, meaning))
}
