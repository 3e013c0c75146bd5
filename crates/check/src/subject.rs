//! What is checked: an app with its plugins.

use pandora_sar::app::App;
use pandora_sar::archive::Tree;
use pandora_sar::plugin::Plugin;

#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub app: &'a App,
    /// The active plugins.
    pub plugins: &'a [Plugin],
    /// The `lib/` of the sar in use.
    pub container: &'a Tree,
    /// The plugins that the app was built or is running with, if they are at hand.
    pub former: Option<&'a [Plugin]>,
    /// Classes, as the app sees them, that a framework may call by reflection.
    pub extra_roots: &'a [String],
}

impl<'a> Subject<'a> {
    pub fn as_built(app: &'a App, plugins: &'a [Plugin]) -> Self {
        Self {
            app,
            plugins,
            container: &app.bundled.container,
            former: Some(plugins),
            extra_roots: &[],
        }
    }
}
