//! A model as it is written.

use faultscope_engine::Kind;

use crate::diagnostic::Span;

#[derive(Clone, Debug, Default)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub value: i32,
    pub span: Span,
}

#[derive(Default)]
pub struct File {
    pub headers: Vec<Header>,
    pub configs: Vec<Config>,
    pub bounds: Vec<Bound>,
    pub fixes: Vec<Fix>,
    pub presets: Vec<Preset>,
    pub networks: Vec<Network>,
    pub crashes: Vec<Crashes>,
    pub types: Vec<TypeDeclaration>,
    pub messages: Vec<Message>,
    pub nodes: Vec<Node>,
    pub functions: Vec<Function>,
    pub properties: Vec<Property>,
    pub runs: Vec<Run>,
    /// Every name that is a value of some enum, wherever the enum is written.
    pub variants: Vec<Name>,
}

pub struct Header {
    pub id: Name,
    pub title: String,
    pub summary: Option<String>,
}

pub struct Config {
    pub name: Name,
    pub ty: Type,
    pub default: Expr,
    pub help: Option<String>,
}

pub struct Bound {
    pub name: Name,
    pub default: Number,
}

pub struct Fix {
    pub name: Name,
    pub tempting: bool,
    pub needs: Option<Name>,
    pub label: String,
}

pub struct Preset {
    pub label: Name,
    pub fixes: Vec<Name>,
}

pub struct Network {
    pub span: Span,
    pub ordered: bool,
    pub lossy: Option<Allowance>,
    pub duplicating: Option<Allowance>,
}

/// A built-in fault that the model allows.
pub struct Allowance {
    pub bound: Option<Name>,
}

pub struct Crashes {
    pub span: Span,
    pub nodes: Vec<Name>,
    pub allowance: Allowance,
}

pub enum TypeDeclaration {
    Alias(Name, Type),
    Record(Name, Vec<Parameter>),
}

pub struct Message {
    pub name: Name,
    pub fields: Vec<Parameter>,
}

pub struct Parameter {
    pub name: Name,
    pub ty: Type,
}

pub struct Type {
    pub shape: TypeShape,
    pub span: Span,
}

pub enum TypeShape {
    /// `int`, `Client`, `log<int, 8>`, `map<Client, int>`.
    Named {
        name: Name,
        arguments: Vec<Type>,
        capacity: Option<Number>,
    },
    Enum(Vec<Name>),
    Range(i32, i32),
    Optional(Box<Type>),
}

#[derive(Default)]
pub struct Node {
    pub name: Name,
    pub count: Option<Expr>,
    pub variables: Vec<Variable>,
    pub actions: Vec<Action>,
    pub handlers: Vec<Handler>,
    pub functions: Vec<Function>,
    /// The messages that it sends, anywhere in its body.
    pub sends: Vec<Name>,
}

pub struct Variable {
    pub name: Name,
    pub durable: bool,
    pub ty: Option<Type>,
    pub initial: Option<Expr>,
}

pub struct Action {
    pub name: Name,
    pub kind: Kind,
    pub parameters: Vec<Parameter>,
    pub bound: Option<Name>,
    pub body: Block,
}

pub struct Handler {
    /// A message, or `restart`.
    pub message: Name,
    pub fields: Vec<Name>,
    pub sender: Option<Name>,
    pub sender_kind: Option<Name>,
    pub body: Block,
}

pub struct Function {
    pub name: Name,
    pub parameters: Vec<Parameter>,
    pub result: Option<Type>,
    pub body: FunctionBody,
}

pub enum FunctionBody {
    Value(Expr),
    Block(Block),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Always,
    AtRest,
    Sometimes,
}

pub struct Property {
    pub name: Name,
    pub claim: Claim,
    pub label: String,
    /// What is so while it fails.
    pub failure: Option<String>,
    pub condition: Expr,
    pub alarm: Option<Template>,
}

pub struct Run {
    pub title: Name,
    pub fixes: Vec<Name>,
    pub steps: Vec<Name>,
}

pub type Block = Vec<Statement>;

pub enum Statement {
    Let { name: Name, ty: Option<Type>, value: Expr },
    Assign { target: Expr, operator: Option<Arithmetic>, value: Expr },
    Require { condition: Expr, reason: Option<Template> },
    Say(Template),
    Send { message: Name, arguments: Vec<Expr>, to: Expr },
    If { condition: Expr, then: Block, otherwise: Block },
    For { binder: Binder, body: Block },
    Return { span: Span, value: Option<Expr> },
    Call(Expr),
}

/// `item in source`, or `item in source if filter`.
pub struct Binder {
    pub name: Name,
    pub source: Expr,
    pub filter: Option<Expr>,
}

pub type Template = Vec<Piece>;

pub enum Piece {
    Text(String),
    Value(Expr),
}

pub struct Expr {
    pub shape: Shape,
    pub span: Span,
    /// Of the tree below, which a chain of operators deepens though the parser does not recurse.
    pub height: usize,
}

pub enum Shape {
    Number(i32),
    Bool(bool),
    None,
    This,
    Name(Name),
    List(Vec<Expr>),
    Field(Box<Expr>, Name),
    Index(Box<Expr>, Box<Expr>),
    Call { receiver: Option<Box<Expr>>, name: Name, arguments: Vec<Expr> },
    Fold { name: Name, binder: Box<Binder>, body: Box<Expr> },
    Not(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    If { condition: Box<Expr>, then: Box<Expr>, otherwise: Box<Expr> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Compare(Comparison),
    In,
    Range,
    Arithmetic(Arithmetic),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}
