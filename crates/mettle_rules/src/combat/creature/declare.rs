//! What the declaration expands to.

macro_rules! aspect {
    ($type:ident, |$spec:pat_param| $in_spec:expr $(, $field:ident)?) => {
        impl Aspect for $type {
            const TITLE: &'static str = stringify!($type);
            const SHAPES: Shapes = <Self as Validate>::SHAPES;

            fn is_sound(&self) -> bool {
                self.knobs_are_sensible() && self.rest_is_sound()
            }
            fn mend(&mut self) -> Vec<Repair> {
                let own = self.knobs().map_or_else(Vec::new, Tunable::repair);
                [titled(Self::TITLE, own), self.mend_rest()].concat()
            }
            fn tunable(&mut self) -> Option<&mut dyn Tunable> {
                self.knobs()
            }
            fn in_spec($spec: &FighterSpec) -> Option<&Self> {
                $in_spec
            }
            fn copy_to(&self, _spec: &mut FighterSpec) {
                $(_spec.$field = self.clone().into();)?
            }
            fn keep_progress(&mut self, live: &Self, old: Option<&Self>) {
                Validate::keep_progress(self, live, old);
            }
        }
    };
}

macro_rules! creature {
    (
        always {$($(#[$always_doc:meta])* $always:ident: $Always:ident,)+}
        opt_in {$($(#[$opt_in_doc:meta])* $opt_in:ident: $OptIn:ident,)+}
        set_in_play { $($InPlay:ident),+ }
        of_items { $($OfItem:ident),+ }
    ) => {
        use crate::{base::Repair, base::Tunable, base::Knobs, base::Validate, base::titled};

        /// A whole fighter. The default is a plain human with empty hands and none of the opt-in
        /// parts. Stamina is not here: it starts full, and its maximum follows endurance.
        ///
        /// ```
        /// use mettle_rules::{duel::{FighterSpec, RuleSet}, melee::Arms};
        ///
        /// let mut boxer = FighterSpec::default();
        /// boxer.arms = Arms::both(20, 15);
        /// assert_eq!(boxer.sheet(&RuleSet::default()).max_stamina, 100_000);
        /// ```
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default)]
        #[non_exhaustive]
        pub struct FighterSpec {
            $($(#[$always_doc])* pub $always: $Always,)+
            $($(#[$opt_in_doc])* pub $opt_in: Option<$OptIn>,)+
            /// What it holds and wears. Of two items in one slot, the later counts.
            pub equipment: Vec<Equipped>,
            /// The game's own components, from a file.
            pub components: Vec<crate::authored::GameComponent>,
            /// Where its plan, effects and moves are found: for a fighter from a file, what that file defines.
            #[serde(skip)]
            pub definitions: std::sync::Arc<crate::authored::Definitions>,
        }

        $(aspect!($Always, |spec| Some(&spec.$always), $always);)+
        $(aspect!($OptIn, |spec| spec.$opt_in.as_ref(), $opt_in);)+
        $(aspect!($InPlay, |_| None);)+
        $(aspect!($OfItem, |_| None);)+

        /// Visits each component of a creature.
        pub fn visit_creature(visitor: &mut impl Visitor) {
            $(visitor.aspect::<$Always>();)+
            $(visitor.aspect::<$OptIn>();)+
            $(visitor.aspect::<$InPlay>();)+
        }

        /// Visits each component that only an item has. It may have `Resistances` and `Effects` too.
        pub fn visit_item(visitor: &mut impl Visitor) {
            $(visitor.aspect::<$OfItem>();)+
        }

        /// One field of a [`FighterSpec`], as files and sweeps name it.
        #[derive(Clone, Copy, Debug)]
        #[non_exhaustive]
        pub struct Entry {
            /// Its name.
            pub key: &'static str,
            /// The two fields of it that make a store, if any do.
            pub store: Option<Store>,
            /// Its tunable fields, if it has any. This adds an opt-in component that is absent.
            pub tunable: fn(&mut FighterSpec) -> Option<&mut dyn Tunable>,
            /// Takes it away, if it is opt-in.
            pub remove: Option<fn(&mut FighterSpec)>,
            /// Whether a fighter has it.
            pub is_present: fn(&FighterSpec) -> bool,
        }

        /// Each component that a file can state.
        pub const ENTRIES: &[Entry] = &[
            $(Entry {
                key: stringify!($always),
                store: $Always::STORE,
                tunable: |spec| spec.$always.knobs(),
                remove: None,
                is_present: |_| true,
            },)+
            $(Entry {
                key: stringify!($opt_in),
                store: $OptIn::STORE,
                tunable: |spec| spec.$opt_in.get_or_insert_default().knobs(),
                remove: Some(|spec| spec.$opt_in = None),
                is_present: |spec| spec.$opt_in.is_some(),
            },)+
        ];

        impl FighterSpec {
            /// The components that every fighter has.
            #[doc(hidden)]
            pub fn essentials(&self) -> ($($Always,)+) {
                ($(self.$always.clone(),)+)
            }

            /// Whether `A` is one of those.
            #[doc(hidden)]
            pub fn is_essential<A: 'static>() -> bool {
                [$(std::any::TypeId::of::<$Always>()),+].contains(&std::any::TypeId::of::<A>())
            }

            fn mend_components(&mut self) {
                $(self.$always.mend();)+
                $(self.$opt_in.as_mut().map(Aspect::mend);)+
            }
        }
    };
}
