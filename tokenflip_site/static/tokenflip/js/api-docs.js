// Swagger's list of routes, inside the site's own page.
import { csrfHeader } from "./api.js";

// Swagger's own layout brings a second heading and a second <main>.
const siteLayout = ({ React }) => ({
  components: {
    SiteLayout: ({ getComponent, specSelectors }) => {
      const parts = specSelectors.isOAS3() ? ["SvgAssets", "AuthorizeBtnContainer", "operations"] : [];
      const children = parts.map((name) => React.createElement(getComponent(name, true)));
      return React.createElement("div", { className: "swagger-ui" }, ...children);
    },
  },
});

SwaggerUIBundle({
  domNode: document.getElementById("routes"),
  url: document.getElementById("routes").dataset.schema,
  // Highlighting writes style attributes, which the CSP forbids.
  syntaxHighlight: false,
  // With every group open, Swagger draws only the routes that are on screen.
  docExpansion: "none",
  plugins: [siteLayout],
  layout: "SiteLayout",
  async requestInterceptor(request) {
    if (!request.loadSpec) Object.assign(request.headers, await csrfHeader());
    return request;
  },
});
